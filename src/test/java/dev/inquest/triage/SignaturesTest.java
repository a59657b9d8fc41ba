package dev.inquest.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import org.junit.jupiter.api.Test;

class SignaturesTest {
  @Test
  void aMissingLibraryIsOneBugForEveryLinker() {
    Failure gnu = only("/usr/bin/ld: cannot find -lsail: No such file or directory");
    assertThat(gnu.signature()).isEqualTo("missing library sail");
    assertThat(verdict(gnu, only("ld: library 'sail' not found")))
        .isEqualTo(Comparison.Verdict.SAME);
    assertThat(verdict(gnu, only("ld.lld: error: unable to find library -lmast")))
        .isEqualTo(Comparison.Verdict.DIFFERENT);
    assertThat(verdict(gnu, only("ld.lld: error: undefined symbol: sail")))
        .isEqualTo(Comparison.Verdict.DIFFERENT);
    assertThat(verdict(gnu, only("ld: 3 duplicate symbols for architecture arm64")))
        .isEqualTo(Comparison.Verdict.CANNOT_TELL);
  }

  @Test
  void aRelocationIsKnownByItsType() {
    assertThat(
            only("a.o:(.text+0x4): relocation truncated to fit: R_X86_64_32 against `reef'")
                .signature())
        .isEqualTo("relocation out of range: R_X86_64_32")
        .isEqualTo(
            only("ld.lld: error: b.o:(.text+0x9): relocation R_X86_64_32 out of range: 5")
                .signature());
  }

  @Test
  void theQueryOrTheGlobalTellsBugsApart() {
    assertThat(
            only("error: internal compiler error: encountered incremental compilation error with"
                    + " type_of(1a-2b)")
                .signature())
        .isEqualTo("unstable fingerprints for type_of");
    assertThat(
            only("==7==ERROR: AddressSanitizer: odr-violation (0x5000):\n"
                    + "  [1] size=4 'mast' a.c:1:5")
                .signature())
        .isEqualTo("odr-violation: global 'mast'");
  }

  @Test
  void rustcsCycleIsAStackOverflow() {
    Failure failure =
        only(
            """
            error: rustc interrupted by SIGSEGV, printing backtrace

            /lib/librustc_driver-1a.so(+0x1000)[0x7f0000001000]
            ### cycle encountered after 1 frames with period 1
            /lib/librustc_driver-1a.so(+0x2000)[0x7f0000002000]
            """);
    assertThat(failure.signature()).startsWith("stack overflow");
  }

  @Test
  void aHeadlineNamesTheToolOnce() {
    Failure failure = Failures.first("error: rustc interrupted by SIGSEGV, printing backtrace\n");
    assertThat(Headline.of(failure).line())
        .isEqualTo("rustc crashed: Invalid memory access (SIGSEGV)");
  }

  @Test
  void aLinksErrorLeadsToItsCause() {
    String missing = "ld.lld: error: unable to find library -lsail";
    String fixed =
        "ld.gold: error: a.o: requires dynamic R_X86_64_32 reloc against 'v'; recompile with -fPIC";
    assertThat(
            Triage.read(Document.of("report", missing), Progress.NONE)
                .findings()
                .getFirst()
                .message())
        .startsWith("A library was not found");
    assertThat(
            Triage.read(Document.of("report", fixed), Progress.NONE)
                .findings()
                .getFirst()
                .nextStep())
        .contains("-fPIC");
  }

  @Test
  void brokenMirIsKnownByWhatIsBroken() {
    String head =
        "error: internal compiler error: broken MIR in Item(DefId(0:2 ~ sail::f)) at bb0[1]:\n    ";
    assertThat(only(head + "Field `_2.0` has no type").signature())
        .endsWith("has no type")
        .isEqualTo(only(head + "Field `_7.1` has no type").signature())
        .isNotEqualTo(only(head + "use of local _3, which has no storage").signature());
  }

  private static Comparison.Verdict verdict(Failure a, Failure b) {
    return Comparison.of(a, b).verdict();
  }

  private static Failure only(String text) {
    var failures = Triage.read(Document.of("report", text), Progress.NONE).failures();
    assertThat(failures).hasSize(1);
    return failures.getFirst();
  }
}
