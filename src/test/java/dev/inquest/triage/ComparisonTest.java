package dev.inquest.triage;

import static dev.inquest.triage.Comparison.Verdict.CANNOT_TELL;
import static dev.inquest.triage.Comparison.Verdict.DIFFERENT;
import static dev.inquest.triage.Comparison.Verdict.SAME;
import static dev.inquest.triage.Failures.crash;
import static dev.inquest.triage.Failures.first;
import static dev.inquest.triage.Failures.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.text.event.CommonLines;
import dev.inquest.triage.Comparison.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static void check(Failure a, Failure b, Verdict wanted) {
    Comparison found = Comparison.of(a, b);
    assertThat(found.verdict()).as(found.reason()).isEqualTo(wanted);
    assertThat(Comparison.of(b, a).verdict()).isEqualTo(wanted);
  }

  private static Failure.Builder ice(
      String tool, String message, String file, int line, String... frames) {
    return crash(frames)
        .kind(Failure.Kind.COMPILER_CRASH)
        .details(Map.of())
        .tool(Tool.named(tool))
        .message(message)
        .location(file.isEmpty() ? null : new Location(file, line, null));
  }

  private static Failure unnamed(String pass, String function, String... frames) {
    return crash(frames)
        .kind(Failure.Kind.COMPILER_CRASH)
        .pass(pass)
        .symbols(List.of(new Symbol(function, function, Symbol.Role.SUBJECT, null)))
        .build();
  }

  @ParameterizedTest
  @CsvSource({
    "clang13-cold-split-segv, clang15-cold-split-segv, SAME",
    "clang13-cold-split-segv, clang15-cold-split-no-symbols, SAME",
    "clang15-cold-split-verifier, clang18-cold-split-verifier, SAME",
    "clang18-cold-split-verifier, opt15-verifier-after-pass, SAME",
    "clang22-pragma-crash, clang22-pragma-crash-no-symbols, SAME",
    "clang22-pragma-crash, clang22-symbolizer-markup, SAME",
    "rustc-ice-file, rustc-ice-short, SAME",
    "rust-panic-full, rust-panic-no-backtrace, SAME",
    "asan-gcc-segv, glibc-backtrace-symbols, SAME",
    "ld-bfd-undefined, lld-link-undefined-mangled, SAME",
    "ld-bfd-undefined, ld-bfd-two-undefined, SAME",
    "ld-gold-duplicate, ld64-lld-duplicate, SAME",
    "clang15-cold-split-segv, llc14-segv, DIFFERENT",
    "clang15-cold-split-segv, clang15-opt-bisect-other-crash, DIFFERENT",
    "clang15-cold-split-segv, clang15-cold-split-verifier, DIFFERENT",
    "llc14-segv, llc19-cannot-select, DIFFERENT",
    "gcc-ice-pass, clang19-bool-vector, DIFFERENT",
    "ld-bfd-undefined, ld-bfd-duplicate, DIFFERENT",
    "gdb-stripped, gdb-bt, CANNOT_TELL",
    "gcc-ice-front-end, gcc-ice-pass, CANNOT_TELL",
    "asan-use-after-free, valgrind-invalid-read, CANNOT_TELL"
  })
  void comparesRealOutput(String a, String b, Verdict wanted) {
    check(first(text("tools/" + a)), first(text("tools/" + b)), wanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '¬',
      value = {
        "clang|Assertion `n > 0 && \"no lanes\"' failed.|Assertion failed: (n > 0 && \"no"
            + " lanes\")|true",
        "clang|Assertion `lanes > 0 && \"bad\"' failed.|Assertion `lanes < 8 && \"bad\"'"
            + " failed.|false",
        "clang|Assertion `isa<X>(Val) && \"cast<Ty>() argument of incompatible type!\"'"
            + " failed.|Assertion `isa<To>(Val) && \"cast<Ty>() argument of incompatible type!\"'"
            + " failed.|true",
        "llc|Cannot select: 0x55a0: i64 = lround 0x55b0|Cannot select: t7: i64 = lround t2|true",
        "llc|Cannot select: t7: i64 = lround t2|Cannot select: t7: i64 = bitcast t2|false",
        "llc|ran out of registers in function 'a::f' at /x/y/a.c|ran out of registers in function"
            + " 'g' at C:\\z\\b.c|true",
        "gcc|in fold_convert_loc, at fold-const.c:2435|in fold_convert_loc, at"
            + " fold-const.cc:2618|true",
        "gcc|in fold_convert_loc, at fold-const.c:2435|in fold_binary_loc, at"
            + " fold-const.c:2435|false",
        "rustc|failed to resolve instance for <Foo as Bar>::f with Some(DefId(0:3 ~ a::f))|failed"
            + " to resolve instance for <Vec<u8> as Baz>::g with Some(DefId(2:9 ~ b::g))|true",
        "rustc|unexpected kind of sized field: Alias(Opaque, [T/#0])|unexpected kind of sized"
            + " field: Widget|true",
        "rustc|type parameter `T/#0` (T/#0/0) out of range|type parameter `Item/#2` (Item/#2/2) out"
            + " of range|true",
        "rustc|assertion failed: !ty.has_infer()|assertion failed: !ty.has_param()|false"
      })
  void signatureKeepsTheBugAndDropsTheInput(String tool, String a, String b, boolean equal) {
    // The lines differ, so it takes one input to show one statement.
    Map<String, String> input = equal ? Map.of(CommonLines.WHILE_COMPILING, "a.c:3:17") : Map.of();
    Failure left =
        Triage.of(
            ice(tool, a, "/a/lib/Lanes.c", 10, "widen")
                .tool(new Tool(tool, "1.0", null, null))
                .details(input)
                .build());
    Failure right =
        Triage.of(
            ice(tool, b, "C:\\b\\Lanes.cc", 99, "widen")
                .tool(new Tool(tool, "2.0", null, null))
                .details(input)
                .build());
    assertThat(left.signature().equals(right.signature()))
        .as(left.signature() + " / " + right.signature())
        .isEqualTo(equal);
    check(left, right, equal ? SAME : DIFFERENT);
  }

  @Test
  void aLibrarysAssertionIsToldApartByItsCaller() {
    String message = "Assertion `idx < size()' failed.";
    String file = "/llvm/include/llvm/ADT/SmallVector.h";
    check(
        ice("opt", message, file, 1, "foldPhi").build(),
        ice("opt", message, file, 1, "hoist").build(),
        DIFFERENT);
    check(ice("opt", message, file, 1).build(), ice("opt", message, file, 1).build(), CANNOT_TELL);
  }

  @Test
  void anAssertionMatchesWithoutItsStackOrItsMessage() {
    Failure whole =
        ice(
                "opt",
                "Assertion `lanes.size() == width' failed.",
                "Lanes.cpp",
                7,
                "abort",
                "widen",
                "run")
            .build();
    check(whole, whole.toBuilder().stacks(List.of()).build(), SAME);
    check(whole, whole.toBuilder().message(null).location(null).build(), SAME);
    check(whole, crash("widen", "run").build(), CANNOT_TELL);
    check(whole, crash("shrink", "run").build(), DIFFERENT);
  }

  @Test
  void oneComplaintAfterTwoPassesMayBeTwoBugs() {
    Failure.Builder broken = ice("gcc", "verify_gimple failed", "", 0);
    check(broken.pass("vect").build(), broken.pass("vect").build(), SAME);
    check(broken.pass("vect").build(), broken.pass("pre").build(), CANNOT_TELL);
  }

  @Test
  void aBareSignalMatchesNothing() {
    check(crash().build(), crash().build(), CANNOT_TELL);
    check(crash().build(), crash("widen").build(), CANNOT_TELL);
    check(crash().build(), crash().details(Map.of(Failure.SIGNAL, "SIGFPE")).build(), DIFFERENT);
  }

  @Test
  void unnamedStacksNeedOneBuildOrOnePassAndInput() {
    Failure seen = unnamed("GVN", "Lanes::widen", "opt+0x10", "opt+0x20", "opt+0x90");
    check(seen, unnamed("GVN", "g", "opt+0x10", "opt+0x20", "opt+0x90"), SAME);
    check(seen, unnamed("GVN", "Lanes::widen", "opt+0x11", "opt+0x21", "opt+0x90"), DIFFERENT);
    check(seen, unnamed("GVN", "Lanes::widen", "opt+0x13", "opt+0x23", "opt+0x93"), SAME);
    check(seen, unnamed("GVN", "g", "opt+0x13", "opt+0x23", "opt+0x93"), CANNOT_TELL);
    check(seen, unnamed("LICM", "Lanes::widen", "opt+0x13", "opt+0x23", "opt+0x93"), DIFFERENT);
    check(seen, unnamed("GVN", "Lanes::widen", "processLoad", "run"), SAME);
  }

  @Test
  void anOverflowIsItsRecursionWhereverTheStackRanOut() {
    check(overflow("lex", "term", "sum"), overflow("malloc", "sum", "term"), SAME);
    check(overflow("lex", "term", "sum"), overflow("lex", "block", "statement"), DIFFERENT);
  }

  private static Failure overflow(String top, String a, String b) {
    var labels = new ArrayList<>(List.of(top));
    for (int i = 0; i < 100; i++) {
      labels.addAll(List.of(a, b));
    }
    return crash(labels.toArray(String[]::new)).build();
  }

  @Test
  void overloadsAreDifferentSymbols() {
    check(
        first("ld.lld: error: undefined symbol: f(int)"),
        first("ld.lld: error: undefined symbol: f(long)"),
        DIFFERENT);
  }

  @Test
  void signaturesOfOneAnalysisFollowTheComparison() {
    List<Failure> failures =
        List.of(
            unnamed("GVN", "Lanes::widen", "opt+0x10"),
            unnamed("GVN", "Lanes::widen", "processLoad"),
            crash().build(),
            crash().build());
    assertThat(Triage.refresh(Analysis.EMPTY.withFailures(failures)).failures())
        .map(Failure::signature)
        .containsExactly(
            "crash in processLoad",
            "crash in processLoad",
            "crash (invalid memory access)",
            "crash (invalid memory access) (2)");
  }

  @Property(seed = "1", tries = 300)
  void anyMessageMatchesItselfAtOnePlace(
      @ForAll
          @Chars({'a', 'A', '1', ' ', '`', '\'', '"', '(', '>', ':', '/', '\\', '$', '\n'})
          @StringLength(max = 40)
          String message) {
    Failure failure = ice("rustc", message, "check.rs", 3, "check_fn").build();
    check(failure, failure, SAME);
    assertThat(Triage.of(failure).signature()).isNotBlank();
  }
}
