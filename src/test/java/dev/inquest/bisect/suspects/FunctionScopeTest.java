package dev.inquest.bisect.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;

class FunctionScopeTest {
  @Property(seed = "1", tries = 500)
  void anyTextGivesOnlyNamesThatItHolds(
      @ForAll
          @Chars({'f', 'n', 'x', ' ', '\t', '\n', '(', ')', '{', '}', ':', ';', '#', '*', '/', 'é'})
          String text) {
    var scope = new FunctionScope();
    text.lines()
        .map(scope::advance)
        .filter(name -> name != null)
        .forEach(name -> assertThat(text).contains(name));
  }

  @net.jqwik.api.Example
  void knowsTheFunctionOfEachLine() {
    String source =
        """
        namespace n {
        class A : public B {
          void declared(int);
          int inClass(int x) const {
            if (other(x)) {
            }
          }
        };
        static T *
        kr(int a,
           int b)
        {
        out:
        #if X
          call(a);
        }
        impl<F: Fn(u8)> S<F> {
            pub fn rust<T>(
                &self,
            ) -> T
            where
            {
            }
        }
        """;
    var scope = new FunctionScope();
    assertThat(
            String.join(
                " ", source.lines().map(line -> String.valueOf(scope.advance(line))).toList()))
        .isEqualTo(
            "null ".repeat(3)
                + "inClass ".repeat(4)
                + "null ".repeat(2)
                + "kr ".repeat(7)
                + "null "
                + "rust ".repeat(6)
                + "null");
  }
}
