package dev.inquest.demangle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.demangle.spelling.NameLayout;
import dev.inquest.demangle.spelling.Spelling;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final String NAME =
      "void std::vector<std::pair<int, long>, std::allocator<std::pair<shop::Item const*,"
          + " shop::Basket>>>::insert<shop::Item*>(shop::Item*, unsigned long) const";

  @Test
  void indentsArgumentsAndKeepsShortOnesOnALine() {
    assertThat(draw(NAME, new NameLayout(Spelling.of(NAME)).overview()))
        .isEqualTo(
            """
            void
            std::vector<
              std::pair<int, long>,
              std::allocator<…>
            >
            ::insert<shop::Item*>(
              shop::Item*,
              unsigned long
            ) const\
            """);
  }

  @Test
  void foldsEachListByItself() {
    assertThat(draw(NAME, _ -> true))
        .isEqualTo("void\nstd::vector<…>\n::insert<shop::Item*>(…) const");
  }

  @Test
  void takesNoOperatorForABracket() {
    assertThat(draw("A<int, (1 > 2)>::operator<(B)", _ -> false))
        .isEqualTo("A<\n  int,\n  (1 > 2)\n>::operator<(B)");
  }

  private static String draw(String name, Predicate<NameLayout.Fold> folded) {
    return new NameLayout(Spelling.of(name))
        .lines(folded).stream()
            .map(line -> "  ".repeat(line.depth()) + line.text())
            .collect(joining("\n"));
  }
}
