package dev.inquest.triage;

import static dev.inquest.triage.Failures.crash;
import static dev.inquest.triage.Failures.read;
import static dev.inquest.triage.Failures.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest {
  private static final String FAILURE = "ld.lld: error: undefined symbol: f()\n\n";

  private static List<Finding> about(String line) {
    return read(FAILURE + line + "\n").findings();
  }

  private static List<Finding> about(Failure failure) {
    return Triage.refresh(Analysis.EMPTY.withFailures(List.of(failure))).findings();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '¬',
      value = {
        "$ cmake -DDLLVM_USE_X=ON -DDSHOP_Y=ON -DDEBUG=1 ..|doubled-option-prefix|never sets"
            + " LLVM_USE_X, SHOP_Y.",
        "$ cc -DDNDEBUG a.c|doubled-option-prefix|never sets NDEBUG.",
        "$ clang –O2 -c a.c|mistyped-option|typo for -O2",
        "$ gcc -02 a.c|mistyped-option|typo for -O2",
        "$ cmake -CMAKE_BUILD_TYPE=Debug ..|mistyped-option|typo for -DCMAKE_BUILD_TYPE=Debug",
        "clang: error: unknown argument '-fsanitise=address'; did you mean"
            + " '-fsanitize=address'?|mistyped-option|-fsanitise=address",
        "configure: WARNING: unrecognized options: --enable-lots|unused-option|--enable-lots",
        "$ cc -O2 -c a.c -O0|contradictory-options|-O0 overrides the earlier -O2",
        "Adding `-fno-slp-vectorize` works around it.|workaround-flag|-fno-slp-vectorize is"
            + " reported",
        "It crashes at -O2 but compiles fine with -O1.|workaround-flag|-O1 is reported",
        "The crash goes away with -mllvm -enable-misched=false.|workaround-flag|-mllvm"
            + " -enable-misched=false is reported",
        "No crash with -C codegen-units=1|workaround-flag|-C codegen-units=1 is reported",
        "Removing -flto fixes it.|workaround-flag|Leaving out -flto",
        "Yes, -fno-split-cold-code does workaround the issue.|workaround-flag|-fno-split-cold-code"
            + " is reported",
        "A regression between 2.5 and 2.6.|known-versions|work in 2.5 and to fail in 2.6",
        "Could you try -fno-inline?|workaround-flag|is suggested",
        "This bisects to 1a2b3c4d5e6f7a8b.|suspect-commit|1a2b3c4d5e6f",
        "regressed commit: https://example.org/r/commit/1a2b3c4d5e|suspect-commit|1a2b3c4d5e",
        "Bisecting points to rel-15-init-93-g7ea03f0b4e|suspect-commit|7ea03f0b4e",
        "It is not fixed yet. Bisected to #12345.|suspect-commit|#12345",
        "Fixed on main, but the regression bisects to #12345.|suspect-commit|#12345",
        "This is likely 1a2b3c4d5e, reverted in 9f8e7d6c5b.|suspect-commit|1a2b3c4d5e",
        "Reverting 1a2b3c4d5e fixes it.|suspect-commit|1a2b3c4d5e",
        "1a2b3c4d5e (\"rig: hoist the main sail sooner\") is the offending"
            + " patch.|suspect-commit|1a2b3c4d5e",
        "#11798 looks most likely responsible.|suspect-commit|#11798",
        "It works with clang 15 but crashes with clang-16.0.1.|known-versions|work in LLVM 15 and"
            + " to fail in LLVM 16.0.1",
        "15.0, 16.0 work, 17.0 and 18.0 crash|known-versions|work in 15.0, 16.0 and to fail in"
            + " 17.0, 18.0",
        "Crashes with 17.0 and 18.0, works with 16.0|known-versions|work in 16.0 and to fail in"
            + " 17.0, 18.0",
        "It worked in 1.8 and started crashing in 1.9.|known-versions|work in 1.8 and to fail in"
            + " 1.9",
        "Still crashes on 22.1.0, not crash on trunk|known-versions|reported to fail in 22.1.0.",
        "It stopped working in clang 19.|known-versions|reported to fail in LLVM 19.",
        "It used to work with 1.7 before I upgraded to 1.8.|known-versions|work in 1.7.",
        "Downgrading to gcc 13 fixes the crash.|known-versions|work in GCC 13.",
        "i see it too with 2.1. 2.0 does not crash.|known-versions|work in 2.0.",
        "same with clang 19. llvm 18 does not crash though.|known-versions|work in LLVM 18.",
        "The crash is gone in 20.1.0.|known-versions|work in 20.1.0.",
        "Works at -O0, -O1 crashes.|workaround-flag|-O0 is reported",
        "A workaround is to pass -Wl,-ld_classic|workaround-flag|-Wl,-ld_classic is reported",
        "It fails on 1.81.0, but not on 1.80.1.|known-versions|work in 1.80.1 and to fail in"
            + " 1.81.0",
        "It aborts. 1.0 works fine, but 1.1 crashes.|known-versions|work in 1.0 and to fail in 1.1",
        "It doesn't reproduce with 19.1.0 and earlier.|known-versions|work in 19.1.0.",
        "This is a regression from llvm14.|known-versions|work in LLVM 14.",
        "regressed nightly: nightly-2024-03-09|known-versions|fail in nightly-2024-03-09"
      })
  void findsWhatALineSays(String line, String id, String words) {
    assertThat(about(line))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.id()).isEqualTo(id);
              assertThat(finding.message()).contains(words);
              assertThat(finding.nextStep()).isNotBlank();
              assertThat(finding.evidence().getFirst().span()).isNotNull();
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$ cc -DDEBUG -DDISABLE_X -DDBUS_API -DDRIVER=1 -Wall -Wno-all a.c",
        "It still crashes with -fno-inline.",
        "-fno-inline does not help.",
        "I build with -O2 -g.",
        "Fixed in 8a0bfe490592de3df28d.",
        "This is a duplicate of #134566, which was caused by something else.",
        "It crashes on Ubuntu 22.04 after 1.5 s.",
        "Does it work with clang 17?",
        "It also happens on OS X version 10.9.5.",
        "It is caused by this part: https://example.org/r/blob/1d8040fddf/a.rs",
        "This is caused by a missing check. cc #25388",
        "The build passes -lz before -lcrypto.",
        "It looks like -prom-env is working.",
        "It fails with CUDA 12.4 and works with 12.2.",
        "I'm on 24.04 and it crashes.",
        "I don't know whether it crashes with clang 18.",
        "I'm working on a fix for clang 19.",
        "We are using clang 18 at work.",
        "Adding -fno-vectorize fixes the warning but not the crash.",
        "Is there a workaround other than using -O0?",
        "The workaround with -fno-pic no longer works.",
        "Compiling with -O2 prevents the build from finishing.",
        "Building with -DLLVM_ENABLE_ASSERTIONS=ON helps to see the assertion.",
        "This change fixes a crash with -fopenmp.",
        "Reverting 1a2b3c4d5e does not fix it.",
        "I reverted 1a2b3c4d5e and it still crashes.",
        "I bisected the fix to #12345.",
        "This no longer crashes on trunk. Bisected to #12345.",
        "It is fixed on main, and bisects to 1a2b3c4d5e.",
        "I bisected it to #12345, which fixed the crash.",
        "Bisected to #12345. So it was fixed by #12345.",
        "Reverted in 1a2b3c4d5e.",
        "I ran it with --regress=non-ice. The regressed commit is 1a2b3c4d5e.",
        "I bisected it between 1a2b3c4d5e and 9f8e7d6c5b.",
        "Bisecting now, last good commit is 1a2b3c4d5e.",
        "I don't think #12345 caused this.",
        "I suspect this is the same as #12345.",
        "It no longer crashes after 1a2b3c4d5e.",
        "Ok, now with --disable-assertions",
        "ERROR: process \"cmake --build . -j8\" did not complete successfully"
      })
  void findsNothingIn(String line) {
    assertThat(about(line)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "tools/clang18-cold-split-verifier, function-made-by-pass verifier",
    "tools/cmake-unused-variable, doubled-option-prefix unused-option",
    "tools/asan-gcc-segv, null-dereference",
    "tools/asan-use-after-free-unsymbolized, unsymbolicated",
    "tools/rust-panic-no-backtrace, missing-stack",
    "reports/machine-verifier-mir, verifier",
    "reports/gnu-ld-buildkit-echo, link-cause"
  })
  void findsWhatAFailureShows(String name, String ids) {
    assertThat(read(text(name)).findings()).map(Finding::id).containsExactly(ids.split(" ", -1));
  }

  @Test
  void onlyTheVersionsOfTheCompilerThatCrashedMakeARange() {
    assertThat(versions("It is fine with gcc 14, but crashes with clang 19."))
        .containsExactly(Map.of(Finding.BAD_VERSION, "19"));
    assertThat(versions("It works with Xcode 16.4 and crashes with Xcode 26."))
        .containsExactly(Map.of());
  }

  private static List<Map<String, String>> versions(String line) {
    return read("clang: error: clang frontend command failed with exit code 139\n\n" + line)
        .findings()
        .stream()
        .filter(finding -> finding.id().equals("known-versions"))
        .map(Finding::values)
        .toList();
  }

  @Test
  void theLastFramesOfACompilersStackBlameNothing() {
    Analysis analysis =
        read(
            """
            #53 0x0000000000d60a58 clang_main(int, char**) (/opt/bin/clang+0xd60a58)
            #54 0x0000000000c26394 main (/opt/bin/clang+0xc26394)
            clang: error: clang frontend command failed with exit code 134 (use -v to see invocation)
            """);
    assertThat(analysis.failures().getFirst().blame()).isNull();
    assertThat(analysis.findings()).map(Finding::id).containsExactly("missing-stack");
  }

  @Test
  void aKilledCompilerRanOutOfMemory() {
    assertThat(read("c++: fatal error: Killed signal terminated program cc1plus\n").findings())
        .map(Finding::id)
        .containsExactly("out-of-memory");
  }

  @Test
  void theAddressesOfADumpTellNullPointersFromOverflows() {
    assertThat(about(faultAt("0x18")))
        .singleElement()
        .matches(found -> found.message().contains("at 0x18"));
    assertThat(about(faultAt("0x7ffe0ff8"))).map(Finding::id).containsExactly("stack-overflow");
    assertThat(about(faultAt("0x55550000"))).isEmpty();
  }

  private static Failure faultAt(String address) {
    return crash("walk", "main")
        .details(
            Map.of(
                Failure.SIGNAL,
                "SIGSEGV",
                Failure.FAULT_ADDRESS,
                address,
                "Stack pointer",
                "0x7ffe1000"))
        .build();
  }

  @Test
  void refreshingDropsWhatNamesHaveMendedAndKeepsTheRest() {
    Analysis before = read(text("tools/gdb-stripped") + "\nThis bisects to 1a2b3c4d5e.\n");
    assertThat(before.findings())
        .map(Finding::id)
        .containsExactly("suspect-commit", "unsymbolicated");
    Analysis after = Triage.refresh(before.withFailures(List.of(crash("walk", "main").build())));
    assertThat(after.findings()).map(Finding::id).containsExactly("suspect-commit");
  }
}
