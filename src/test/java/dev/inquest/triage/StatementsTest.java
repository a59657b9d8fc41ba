package dev.inquest.triage;

import static dev.inquest.triage.Comparison.Verdict.CANNOT_TELL;
import static dev.inquest.triage.Comparison.Verdict.SAME;
import static dev.inquest.triage.Failures.first;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.triage.Comparison.Shared;
import dev.inquest.triage.Comparison.Verdict;
import org.junit.jupiter.api.Test;

/** Two failures in one function are one bug only if something ties them to one statement. */
class StatementsTest {
  private static void check(String a, String b, Shared shared, Verdict right) {
    Comparison found = Comparison.of(first(a), first(b), shared);
    assertThat(found.verdict()).as(found.reason()).isEqualTo(right);
    assertThat(Comparison.of(first(b), first(a), shared).verdict()).isEqualTo(right);
  }

  private static String lines(int parse, String loadFile, int load, int main) {
    return """
    Caught signal 11
    #0 parse () at parse.c:%d
    #1 load () at %s:%d
    #2 main () at main.c:%d
    """
        .formatted(parse, loadFile, load, main);
  }

  @Test
  void otherCallSitesAreNoSignOfAnEdit() {
    check(lines(10, "parse.c", 50, 7), lines(24, "parse.c", 53, 9), Shared.NOTHING, CANNOT_TELL);
    check(lines(10, "parse.c", 50, 7), lines(24, "parse.c", 53, 9), Shared.INPUT, SAME);
  }

  @Test
  void onlyACallerInTheSameFileShowsThatALineHasMoved() {
    check(lines(10, "parse.c", 50, 7), lines(14, "parse.c", 54, 7), Shared.NOTHING, SAME);
    check(lines(10, "load.c", 50, 7), lines(14, "load.c", 54, 7), Shared.NOTHING, CANNOT_TELL);
  }

  @Test
  void twoAddressesWithoutLinesProveNothing() {
    String trace =
        """
        Caught signal 11
        ./shop(parse+0x%x) [0x%x]
        ./shop(main+0x22) [0x%x]
        """;
    String one = trace.formatted(0x1a, 0x55d0c1a2b41aL, 0x55d0c1a2b122L);
    String again = trace.formatted(0x1a, 0x5611e0f7741aL, 0x5611e0f77122L);
    String other = trace.formatted(0x9c, 0x5611e0f7749cL, 0x5611e0f77122L);
    String rebuilt = trace.formatted(0x9c, 0x5611e0f7799cL, 0x5611e0f77622L);
    check(one, again, Shared.NOTHING, SAME);
    check(one, other, Shared.NOTHING, CANNOT_TELL);
    check(one, rebuilt, Shared.NOTHING, CANNOT_TELL);
    check(one, rebuilt, Shared.INPUT, SAME);
  }

  @Test
  void linesCountBelowUnnamedFramesToo() {
    String trace =
        """
        Program received signal SIGSEGV, Segmentation fault.
        #0  0x%x in ?? () from /opt/libcodec.so
        #1  0x%x in parse () at parse.c:%d
        """;
    String one = trace.formatted(0x7ffff7e4b123L, 0x555555555189L, 10);
    check(one, trace.formatted(0x7ffff7d11456L, 0x555555556377L, 10), Shared.NOTHING, SAME);
    check(one, trace.formatted(0x7ffff7d11456L, 0x555555556377L, 31), Shared.NOTHING, CANNOT_TELL);
  }

  @Test
  void garbageAtTheEndOfAStackIsNoCaller() {
    String trace =
"""
Caught signal 11
/lib/libshop.so(+0x175614c)[0x7efc2d95614c]
/lib/libshop.so(+0x1671f9f)[0x7efc2d871f9f]
[%s]
""";
    check(trace.formatted("0x7fffe4b619d0"), trace.formatted("0x7ffeb79035a0"), Shared.BUILD, SAME);
  }

  @Test
  void gccNamesTheFunctionAndNotTheAssertion() {
    String ice =
        "%s: internal compiler error: in cxx_eval_constant_expression, at cp/const.cc:%d\n";
    String one = ice.formatted("a.cc:3:5", 7010);
    check(one, ice.formatted("b.cc:9:1", 7010), Shared.NOTHING, SAME);
    check(one, ice.formatted("b.cc:9:1", 7544), Shared.NOTHING, CANNOT_TELL);
    check(one, ice.formatted("a.cc:3:5", 7544), Shared.NOTHING, SAME);
  }
}
