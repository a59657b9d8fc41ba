package dev.inquest.report.search;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import dev.inquest.model.search.VersionRange;
import dev.inquest.platform.Plurals;
import java.text.MessageFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The answers of the searches on a compiler, in words. */
public final class CompilerWords {
  private static final Pattern SYMBOL = Pattern.compile("_[ZR][\\w$.]++|\\?[^\\s()]++");

  private CompilerWords() {}

  static String of(Tried tried) {
    Judgement judgement = tried.judgement();
    String compiler = tried.compiler();
    return switch (judgement.outcome()) {
      case FAILED -> "Reproduced on " + compiler + ": " + judgement.detail() + ".";
      case PASSED -> "Not reproduced: " + compiler + " passes.";
      default -> "Not reproduced on " + compiler + ": " + judgement.reason() + ".";
    };
  }

  static String of(VersionRange range) {
    String tool = range.tool() + " ";
    if (range.oldest().equals(range.newest()) && range.reported() == null) {
      return "Only " + tool + range.oldest() + " was tried, and it fails.";
    }
    String start;
    if (range.regressedIn() != null) {
      start = "Regressed in " + tool + range.regressedIn() + ".";
    } else if (range.lastGood() != null) {
      start = "Regressed between " + tool + range.lastGood() + " and " + range.firstBad() + ".";
    } else if (range.firstBad().equals(range.oldest())) {
      start = "Fails as far back as " + tool + range.oldest() + ", the oldest version tried.";
    } else {
      start =
          "First seen on "
              + tool
              + range.firstBad()
              + "; older versions do not show whether it is a regression.";
    }
    return now(range, tool) + " " + start;
  }

  private static String now(VersionRange range, String tool) {
    String lastBad =
        range.reported() == null ? range.lastBad() : range.reported() + ", where it was reported,";
    if (range.fixRelease() != null) {
      return "Fixed in " + tool + range.fixRelease() + ".";
    } else if (range.fixedIn() != null) {
      return "Fixed between " + tool + lastBad + " and " + range.fixedIn() + ".";
    } else if (range.lastBad().equals(range.newest())) {
      return "Still fails on " + tool + range.newest() + ", the newest version tried.";
    }
    return range.reported() != null
        ? "Fails on "
            + tool
            + range.lastBad()
            + " here, and was reported on "
            + range.reported()
            + "; no later version is known to be good."
        : "Fails on "
            + tool
            + range.lastBad()
            + "; newer versions do not show whether it is fixed.";
  }

  static String of(NeededFlags flags) {
    String needed =
        flags.needed().isEmpty()
            ? count(flags) + "."
            : count(flags) + ": " + String.join(" ", flags.needed()) + ".";
    return flags.keptValid().isEmpty() ? needed : needed + " " + keptValid(flags);
  }

  /** Such as "3 of 5 flags matter". */
  public static String count(NeededFlags flags) {
    String noun = flags.kind().name().toLowerCase(Locale.ROOT);
    int needed = flags.needed().size();
    return needed == 0
        ? "The failure needs no " + noun
        : needed
            + " of "
            + flags.of()
            + " "
            + Plurals.of(flags.of(), noun)
            + (needed == 1 ? " matters" : " matter");
  }

  public static String keptValid(NeededFlags flags) {
    return "Kept for the input's sake: " + String.join(" ", flags.keptValid()) + ".";
  }

  static String of(PassAtFault fault) {
    String stage = fault.stage().title();
    Pass pass = fault.pass();
    if (fault.wrongCode()) {
      String where =
          "The program goes wrong in " + stage + (pass == null ? "" : ", with " + numbered(pass));
      return where
          + (fault.exposedBy() == null
              ? "."
              : ", once " + numbered(fault.exposedBy()) + " has run.");
    }
    String broken = fault.complaint() == null ? "" : " leaves broken IR: " + fault.complaint();
    if (pass == null) {
      return broken.isEmpty()
          ? "It fails in " + stage + "."
          : StringUtils.capitalize(stage) + broken + ".";
    } else if (!broken.isEmpty()) {
      return "In " + stage + ", " + numbered(pass) + broken + ".";
    } else if (pass.number() > 0) {
      return "It fails in " + stage + ", in " + numbered(pass) + ".";
    }
    return "It fails in "
        + stage
        + ", in "
        + readable(pass)
        + (fault.exposedBy() == null
            ? "."
            : ", which cannot be skipped, but only once "
                + numbered(fault.exposedBy())
                + " has run.");
  }

  /** With a C++ or Rust function's name demangled. */
  public static String readable(Pass pass) {
    return SYMBOL
        .matcher(pass.title())
        .replaceAll(symbol -> Matcher.quoteReplacement(Demangler.shortForm(symbol.group())));
  }

  private static String numbered(Pass pass) {
    return readable(pass) + (pass.number() > 0 ? " (pass " + pass.number() + ")" : "");
  }

  static String of(Remark remark) {
    String form =
        switch (remark.kind()) {
          case OPTION_LEFT_OUT -> "Left out {1}: {0} lacks it.";
          case OPTION_RESPELLED -> "Changed {1} to {2}: {0} lacks it.";
          case NEEDS_VERIFIER ->
              "It fails only with the IR verifier on, which release builds leave off.";
          case VERIFIER_CONFIRMS ->
              "With the IR verifier on it gives the reported failure. Release builds leave that"
                  + " off, and crash later on the broken IR.";
          case OTHER_VERSION_USED -> "{0} does not give the failure, so {1} is used.";
          case ONE_INPUT_FAILS -> "Of the inputs, {0} fails by itself.";
          case FLAKY ->
              "It failed in {0} of {1} runs, so a probe counts as good only after {2} passes.";
          case TOO_FLAKY ->
              "It fails only sometimes: in the same way in {0} of {1} runs, too seldom for a"
                  + " search. Try a build of the compiler with assertions or sanitizers, or turn"
                  + " address randomisation off (setarch -R).";
          case ADOPTED ->
              "The failure seen here was searched for, and may not be the reported one.";
          case PASSES_IN_BETWEEN -> "{0} is good, between versions that fail.";
          case NOT_COMPARABLE ->
              "The failure here is on the issue's own code, but shows too little to be compared"
                  + " with its trace.";
          case NEEDS_RUSTC_LINE ->
              "This search needs the rustc line that fails, which cargo prints with --verbose.";
          case MAY_NEED_OTHER_FILES ->
              "It ran in the sandbox, which shows only the files that it names. If you trust the"
                  + " source, let it run outside (--allow=running).";
          case MAY_BE_ANOTHER_BUG -> "The crash on {0} is not shown to be the same bug as on {1}.";
          case NOT_INSTALLED ->
              "No {0} is installed. Install one, add its folder to the toolchains, or let Inquest"
                  + " fetch it (--fetch).";
          case REPORTED_NOT_TRIED ->
              "It was reported on {0}, which was not tried. Inquest can fetch releases (--fetch).";
          case NOT_FETCHED -> "Not fetched: {0}";
          case SAME_FLAGS -> "The two commands have the same flags.";
          case FAILS_WITH_OTHER_FLAGS ->
              "It fails without those options too, so they are not the cause.";
          case ANSWER_NOT_REPEATED ->
              "It fails only sometimes, so a search could blame the wrong options.";
          case PASS_AMONG ->
              "The pass is one of numbers {0} to {1}: with a limit among them, it fails"
                  + " differently.";
          case NOT_UNDER_LIMIT ->
              "With -opt-bisect-limit it does not fail in the same way, so no pass can be named.";
          case NO_IR -> "The stages cannot be told apart. Asked for its IR, the compiler {0}.";
          case NEEDS_CODEGEN_UNITS ->
              "It does not fail with -Ccodegen-units=1, and without that the passes have no stable"
                  + " numbers.";
          case NEEDS_OPTS_OWN_WORK ->
              "The passes write valid IR. The failure needs opt's own verifier, or the writing of"
                  + " bitcode.";
          case INSTALL_OPT ->
              "To learn whether an earlier pass breaks the IR, install opt of LLVM {0} (the package"
                  + " llvm-{0}, or rustup's llvm-tools).";
          case FOLLOWS_FROM_BROKEN_IR ->
              "The first failure ({0}) follows from that: it appears with this pass, and not"
                  + " before.";
          case MAY_FOLLOW_FROM_BROKEN_IR ->
              "The first failure ({0}) may follow from that, though it needs later passes too.";
          case NEEDS_WHOLE_PIPELINE -> "In opt it takes the whole pipeline, not that pass alone.";
          case NO_OPT_LINE -> "No opt line was found that fails on the IR.";
          case NOT_ONE_INPUT ->
              "The input was not reduced: the failure needs several files, or a build. Put it into"
                  + " one file.";
          case NEEDS_ITS_FILES ->
              "The input was not reduced: made into one file, it no longer fails in the same way.";
          case INSTALL_REDUCER ->
              "{0} was not found (the package {1}), so the result could be smaller.";
          case REDUCER_GAVE_UP -> "{0} gave up, so the result could be smaller: {1}.";
          case ASK_FOR_PREPROCESSED ->
              "If headers or crates are missing here, ask for the preprocessed source, or the"
                  + " reproducer that clang writes when it crashes.";
          case FAILS_WITH_OTHERS -> "It does fail with {0}: choose one of those.";
          case MAY_NEED_HELD ->
              "It may need what was left out: {0}. Allow that only if you trust it.";
          case MAY_NEED_LINKING ->
              "With link-time optimisation much of the compiler runs in the linker: allow linking.";
          case INSTALL_REPORTED ->
              "The report is from version {0}: install that, and add it to the toolchains.";
          case MAY_NEED_ASSERTIONS ->
              "Release builds have no assertions: use a build with LLVM_ENABLE_ASSERTIONS=ON.";
          case MAY_NEED_VERIFIER ->
              "Release builds of clang leave the IR verifier off: try -fverify-intermediate-code"
                  + " (clang 18 and later).";
          case UPSTREAM_SPELLING -> "Upstream, {0} is spelled {1}.";
          case MAY_NEED_COLD_SPLIT ->
              "The report names a .cold function. Apple's and Swift's clang split cold code by"
                  + " default and upstream does not: add -mllvm -hot-cold-split=true.";
          case NO_REFERENCE ->
              "The command does not optimise, so nothing says what is right. Give a good compiler"
                  + " (--reference), the expected output (--expect) or a test (--test).";
          case DOES_NOT_BUILD -> "The program does not build: {0}.";
          case DOES_NOT_END -> "The reference build of the program does not end in {0} s.";
          case NOT_REPEATABLE ->
              "The reference build of the program does something new on each run, so no build can"
                  + " be compared with it.";
          case SAFE_RUST -> "It has no unsafe code.";
          case NOT_SANITIZED -> "No sanitizer could check it, so it may have undefined behaviour.";
          case SANITIZERS_QUIET -> "It runs clean under {0}.";
          case MAY_BE_ROUNDING ->
              "It is right with -fno-fast-math -ffp-contract=off, so the difference may be rounding"
                  + " that the options allow.";
          case NO_SINGLE_FILE -> "Mixing objects of the good and the bad build names no file.";
          case NOT_FILE_BY_ITSELF ->
              "It matters where that file stands in the link, so its passes were not searched.";
          case NO_OPTIONAL_PASS ->
              "The program is wrong even with every optional pass skipped, so a required one is at"
                  + " fault.";
          case WRONG_WITH_GOOD_BACK_END ->
              "The IR after it is wrong through the back end of {0} too.";
          case WRONG_WITHOUT_OPTIMISATION ->
              "The IR after it is wrong at -O0 too, but no good version could rule out the back"
                  + " end.";
          case MAY_ONLY_EXPOSE -> "That pass may only expose a fault of the back end.";
          case RIGHT_WITH_GOOD_BACK_END ->
              "The IR after that pass runs rightly through the back end of {0}.";
          case RIGHT_WITHOUT_OPTIMISATION ->
              "The IR after that pass runs rightly at -O0. No good version could compile it, so it"
                  + " may yet hold a fault that only an optimising back end acts on.";
          case CURED_BY -> "It is right with {0}, and with no other pass switched off.";
          case CURED_BY_ANY -> "It is right with any one of {0}.";
          case NO_SWITCH_CURES -> "Switching off no single pass makes it right.";
          case NO_REFERENCE_TO_REDUCE_BY ->
              "The input was not reduced: that needs a build that is right. Give one with"
                  + " --reference.";
          case MAY_NEED_VENDOR_PASS ->
              "A vendor's compiler may turn on a pass that upstream does not: look for -mllvm"
                  + " options in its -### output.";
        };
    return MessageFormat.format(form.replace("'", "''"), remark.values().toArray());
  }
}
