package dev.inquest.report.search;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Tried;
import dev.inquest.model.search.VersionRange;
import dev.inquest.platform.Plurals;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The answers of the searches on a compiler, in words. */
final class CompilerWords {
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
  private static String count(NeededFlags flags) {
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

  private static String keptValid(NeededFlags flags) {
    return "Needed only to compile the input: " + String.join(" ", flags.keptValid()) + ".";
  }

  static String of(PassAtFault fault) {
    String stage = fault.stage().title();
    Pass pass = fault.pass();
    if (fault.wrongCode()) {
      return "Miscompiled in "
          + stage
          + (pass == null ? "" : ", at " + numbered(pass))
          + (fault.exposedBy() == null ? "." : ", exposed by " + numbered(fault.exposedBy()) + ".");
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
        + (fault.exposedBy() == null ? "." : ", exposed by " + numbered(fault.exposedBy()) + ".");
  }

  /** With the function's name demangled, and out of the brackets that LLVM puts around it. */
  private static String readable(Pass pass) {
    return SYMBOL
        .matcher(pass.title().replaceFirst(" on function \\(([^()]+)\\)$", " on function $1"))
        .replaceAll(symbol -> Matcher.quoteReplacement(Demangler.shortForm(symbol.group())));
  }

  private static String numbered(Pass pass) {
    return readable(pass) + (pass.number() > 0 ? " (pass " + pass.number() + ")" : "");
  }
}
