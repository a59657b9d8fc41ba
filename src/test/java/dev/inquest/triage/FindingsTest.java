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
        "#11798 looks most likely responsible.|suspect-commit|#11798",
        "It works with clang 15 but crashes with clang-16.0.1.|known-versions|work in 15 and to"
            + " fail in 16.0.1",
        "It fails on 1.81.0, but not on 1.80.1.|known-versions|work in 1.80.1 and to fail in"
            + " 1.81.0",
        "It aborts. 1.0 works fine, but 1.1 crashes.|known-versions|work in 1.0 and to fail in 1.1",
        "It doesn't reproduce with 19.1.0 and earlier.|known-versions|work in 19.1.0.",
        "This is a regression from llvm14.|known-versions|work in 14.",
        "regressed nightly: nightly-2024-03-09|known-versions|fail in nightly-2024-03-09"
      })
  void findsWhatALineSays(String line, String id, String words) {
    assertThat(about(line))
        .singleElement()
        .satisfies(finding -> {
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
  void aKilledCompilerRanOutOfMemory() {
    assertThat(read("c++: fatal error: Killed signal terminated program cc1plus\n").findings())
        .map(Finding::id)
        .containsExactly("out-of-memory");
  }

  @Test
  void theAddressesOfADumpTellNullPointersFromOverflows() {
    assertThat(about(faultAt("0x18")))
        .singleElement()
        .matches(found -> found.message().contains("offset 24"));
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
