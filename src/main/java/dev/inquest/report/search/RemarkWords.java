package dev.inquest.report.search;

import static dev.inquest.report.search.Wording.advice;
import static dev.inquest.report.search.Wording.fact;

import dev.inquest.model.search.Remark;
import java.text.MessageFormat;

/** The caveats and advice beside an answer, in words. */
final class RemarkWords {
  private RemarkWords() {}

  static Wording of(Remark remark) {
    Wording form = form(remark.kind());
    return new Wording(filled(form.fact(), remark), filled(form.advice(), remark));
  }

  private static String filled(String form, Remark remark) {
    return MessageFormat.format(form.replace("'", "''"), remark.values().toArray());
  }

  private static Wording form(Remark.Kind kind) {
    return switch (kind) {
      // The first run.
      case OPTION_LEFT_OUT -> advice("Left out {1}: {0} lacks it.");
      case OPTION_RESPELLED -> advice("Changed {1} to {2}: {0} lacks it.");
      case NEEDS_VERIFIER ->
          fact("It fails only with the IR verifier on, which release builds leave off.");
      case VERIFIER_CONFIRMS ->
          fact(
              "With the IR verifier on it gives the reported failure. Release builds leave that"
                  + " off, and crash later on the broken IR.");
      case OTHER_VERSION_USED -> advice("It does not reproduce on {0}, so {1} is used.");
      case ONE_INPUT_FAILS -> advice("Of the inputs, {0} fails by itself.");
      case FLAKY ->
          fact("It is flaky ({0} of {1} runs failed), so a good probe had to pass {2} times.");
      case TOO_FLAKY ->
          new Wording(
              "It fails only sometimes: in the same way in {0} of {1} runs, too seldom for a"
                  + " search.",
              "Try a build of the compiler with assertions or sanitizers, or turn address"
                  + " randomisation off (setarch -R).");
      case ADOPTED ->
          fact(
              "These results are for the failure seen locally, which may not be the reported one.");
      case NOT_COMPARABLE ->
          fact("The issue's code fails, but prints too little to compare with the reported trace.");
      case NEEDS_RUSTC_LINE ->
          advice("This search needs the rustc line that fails, which cargo prints with --verbose.");
      case MAY_NEED_OTHER_FILES ->
          advice(
              "The sandbox shows only the files that the command names. If you trust the source,"
                  + " let it run outside (--allow=running).");
      // Versions.
      case PASSES_IN_BETWEEN -> fact("{0} is good, between versions that fail.");
      case MAY_BE_ANOTHER_BUG ->
          fact("The crash on {0} may be a different bug from the one on {1}.");
      case NOT_INSTALLED ->
          advice(
              "No {0} is installed. Install one, add its folder to the toolchains, or let Inquest"
                  + " fetch it (--fetch).");
      case REPORTED_NOT_TRIED ->
          new Wording(
              "It was reported on {0}, which was not tried.",
              "Inquest can fetch releases (--fetch).");
      case NOT_FETCHED -> advice("Not fetched: {0}");
      // Flags.
      case SAME_FLAGS -> fact("The two commands have the same flags.");
      case FAILS_WITH_OTHER_FLAGS ->
          fact("It fails without those options too, so they are not the cause.");
      case ANSWER_NOT_REPEATED ->
          fact("It fails only sometimes, so a search could blame the wrong options.");
      // Passes.
      case PASS_AMONG ->
          fact(
              "The pass is one of numbers {0} to {1}: with -opt-bisect-limit in that range, it"
                  + " fails differently.");
      case NOT_UNDER_LIMIT ->
          advice(
              "With -opt-bisect-limit it does not fail in the same way, so no pass can be named.");
      case NO_IR -> advice("The stage is not known, as the compiler did not emit IR ({0}).");
      case NEEDS_CODEGEN_UNITS ->
          fact("It does not fail with -Ccodegen-units=1, which stable pass numbers need.");
      case NEEDS_OPTS_OWN_WORK ->
          fact("The passes write valid IR, so the failure is in opt's verifier or bitcode writer.");
      case INSTALL_OPT ->
          advice(
              "To learn whether an earlier pass breaks the IR, install opt of LLVM {0} (the package"
                  + " llvm-{0}, or rustup's llvm-tools).");
      case FOLLOWS_FROM_BROKEN_IR ->
          fact("The original failure ({0}) first appears with the same pass.");
      case MAY_FOLLOW_FROM_BROKEN_IR ->
          fact(
              "The original failure ({0}) may follow from that, though it needs later passes too.");
      case NEEDS_WHOLE_PIPELINE ->
          fact("opt reproduces it with the whole pipeline, but not with that pass alone.");
      case NO_OPT_LINE -> advice("No opt command was found that reproduces it.");
      // Reduction.
      case NOT_ONE_INPUT ->
          new Wording(
              "The input was not reduced: the failure needs several files, or a build.",
              "Put it into one file.");
      case NEEDS_ITS_FILES ->
          fact(
              "The input was not reduced: made into one file, it no longer fails in the same way.");
      case INSTALL_REDUCER ->
          advice("{0} was not found (the package {1}), so the result could be smaller.");
      case REDUCER_GAVE_UP -> advice("{0} gave up, so the result could be smaller: {1}.");
      case NO_REFERENCE_TO_REDUCE_BY ->
          new Wording(
              "The input was not reduced: that needs a compiler that gets it right.",
              "Give one with --reference.");
      // Why it may not have reproduced.
      case ASK_FOR_PREPROCESSED ->
          advice(
              "If headers or crates are missing here, ask for the preprocessed source, or the"
                  + " reproducer that clang writes when it crashes.");
      case FAILS_WITH_OTHERS -> advice("It does fail with {0}: choose one of those.");
      case MAY_NEED_HELD ->
          advice("It may need what was left out: {0}. Allow that only if you trust it.");
      case MAY_NEED_LINKING ->
          advice(
              "With link-time optimisation much of the compiler runs in the linker: allow"
                  + " linking.");
      case INSTALL_REPORTED ->
          advice("The report is from version {0}: install that, and add it to the toolchains.");
      case MAY_NEED_ASSERTIONS ->
          new Wording(
              "Release builds have no assertions.", "Use a build with LLVM_ENABLE_ASSERTIONS=ON.");
      case MAY_NEED_VERIFIER ->
          advice(
              "Release builds of clang leave the IR verifier off: try -fverify-intermediate-code"
                  + " (clang 18 and later).");
      case UPSTREAM_SPELLING -> advice("Upstream, {0} is spelled {1}.");
      case MAY_NEED_COLD_SPLIT ->
          advice(
              "The report names a .cold function. Apple's and Swift's clang split cold code by"
                  + " default and upstream does not: add -mllvm -hot-cold-split=true.");
      case MAY_NEED_VENDOR_PASS ->
          advice(
              "A vendor's compiler may turn on a pass that upstream does not: look for -mllvm"
                  + " options in its -### output.");
      // Wrong code.
      case NO_REFERENCE ->
          advice(
              "The command does not optimise, so there is no -O0 build to compare with. Give a good"
                  + " compiler (--reference), the expected output (--expect) or a test (--test).");
      case DOES_NOT_BUILD -> fact("The program does not build: {0}.");
      case DOES_NOT_END -> fact("The reference build of the program does not end in {0} s.");
      case NOT_REPEATABLE ->
          fact(
              "The reference build behaves differently on each run, so no build can be compared"
                  + " with it.");
      case SAFE_RUST -> fact("It has no unsafe code.");
      case NOT_SANITIZED ->
          fact("No sanitizer could check it, so it may have undefined behaviour.");
      case SANITIZERS_QUIET -> fact("It runs clean under {0}.");
      case MAY_BE_ROUNDING ->
          fact(
              "It runs correctly with -fno-fast-math -ffp-contract=off, so the difference may be"
                  + " rounding that the options allow.");
      case NO_SINGLE_FILE ->
          fact("Linking good and bad objects together did not single out one file.");
      case NOT_FILE_BY_ITSELF ->
          fact("The failure depends on the link order, so that file's passes were not searched.");
      case NO_OPTIONAL_PASS ->
          fact(
              "It is miscompiled even with every optional pass skipped, so a required one is at"
                  + " fault.");
      case WRONG_WITH_GOOD_BACK_END ->
          fact("The IR after that pass also misbehaves with the back end of {0}.");
      case WRONG_WITHOUT_OPTIMISATION ->
          fact(
              "The IR after that pass also misbehaves at -O0, but no good version could rule out"
                  + " the back end.");
      case MAY_ONLY_EXPOSE -> fact("That pass may only expose a bug in the back end.");
      case RIGHT_WITH_GOOD_BACK_END ->
          fact("The IR after that pass runs correctly with the back end of {0}.");
      case RIGHT_WITHOUT_OPTIMISATION ->
          fact(
              "The IR after that pass runs correctly at -O0. No good version could compile it, so"
                  + " the IR itself is not ruled out.");
      case CURED_BY ->
          fact("It runs correctly with {0}; disabling any other one pass does not help.");
      case CURED_BY_ANY -> fact("It runs correctly with any one of {0}.");
      case NO_SWITCH_CURES -> fact("Disabling any one pass does not help.");
    };
  }
}
