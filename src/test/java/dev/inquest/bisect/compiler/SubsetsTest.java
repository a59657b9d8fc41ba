package dev.inquest.bisect.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.compiler.Differences.Difference;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.command.Syntax;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SubsetsTest {
  private static final List<Integer> ALL = IntStream.range(0, 30).boxed().toList();

  @Property(seed = "1", tries = 200)
  void findsExactlyWhatIsNeeded(@ForAll @Size(max = 5) Set<@IntRange(max = 29) Integer> needed) {
    assertThat(Subsets.smallest(ALL, item -> item % 3 == 0, kept -> kept.containsAll(needed)))
        .containsExactlyInAnyOrderElementsOf(needed);
  }

  @Property(seed = "1", tries = 200)
  void nothingCanBeTakenFromTheResultOfAnyTest(@ForAll int salt) {
    Predicate<List<Integer>> fails = kept -> kept.equals(ALL) || (kept.hashCode() ^ salt) % 3 == 0;
    List<Integer> result = Subsets.smallest(ALL, item -> item < 4, fails);
    assertThat(result).matches(kept -> fails.test(List.copyOf(kept)));
    for (Integer item : result) {
      var rest = new ArrayList<>(result);
      rest.removeIf(item::equals);
      assertThat(fails.test(rest)).isFalse();
    }
  }

  @Test
  void differencesLeadFromOneCommandToTheOther() {
    var differences =
        new Differences(options("-O1 -I x -fno-inline -DA"), options("-DA -O2 -Ix -mllvm -y"));
    assertThat(differences.all)
        .extracting(Difference::text)
        .containsExactly("-O2 in place of -O1", "-mllvm -y", "without -fno-inline");
    assertThat(differences.applying(List.of()))
        .extracting(Option::text)
        .containsExactly("-DA", "-O1", "-Ix", "-fno-inline");
    assertThat(differences.applying(differences.all)).isEqualTo(options("-DA -O2 -Ix -mllvm -y"));
  }

  private static List<Option> options(String line) {
    return Options.parse(Invocation.of(Syntax.POSIX.split("clang " + line)));
  }
}
