package dev.inquest.report.search;

import dev.inquest.command.CommandLines;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.model.search.VersionRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The verdict on an issue, in words. */
public final class IssueWords {
  private IssueWords() {}

  /** A few words, such as "Still crashes on clang 22.1.8; regressed in 19". */
  public static String headline(SearchResult result) {
    IssueVerdict verdict = result.conclusion(IssueVerdict.class).orElse(null);
    if (verdict == null) {
      return "Stopped";
    }
    VersionRange range = result.conclusion(VersionRange.class).orElse(null);
    return switch (verdict.status()) {
      case NO_REPRODUCER ->
          verdict.files().isEmpty() ? "No code to run" : "The code is not complete";
      case UNDEFINED_BEHAVIOUR ->
          result
              .conclusion(UndefinedBehaviour.class)
              .map(WrongCodeWords::headline)
              .orElse("The program has undefined behaviour");
      case NOT_REPRODUCED -> notReproduced(verdict);
      case REPRODUCES -> range == null ? "Reproduces" : still(verdict, range) + since(range);
      case FIXED -> range == null ? "Fixed" : fixed(verdict, range) + since(range);
    };
  }

  private static String notReproduced(IssueVerdict verdict) {
    List<Version> all = verdict.versions();
    if (all.isEmpty()) {
      return "No compiler to try it on";
    }
    String span =
        verdict.tool()
            + " "
            + all.getFirst().version()
            + (all.size() > 1 ? " to " + all.getLast().version() : "");
    if (verdict.last(Result.FAILS).isPresent()) {
      return "Fails only on versions older than the reported one (tried " + span + ")";
    } else if (verdict.last(Result.OTHER_FAILURE).isPresent()) {
      return "Fails, but not as reported, on "
          + verdict.tool()
          + " "
          + verdict.last(Result.OTHER_FAILURE).orElseThrow().version();
    }
    return neverCompiles(verdict)
        ? "Not reproduced: the code does not compile with " + span
        : "Not reproduced on " + span;
  }

  private static boolean neverCompiles(IssueVerdict verdict) {
    return !verdict.versions().isEmpty()
        && verdict.last(Result.FAILS, Result.PASSES, Result.OTHER_FAILURE).isEmpty();
  }

  private static String still(IssueVerdict verdict, VersionRange range) {
    String on = does(verdict) + " on " + range.tool() + " " + range.lastBad();
    if (range.lastBad().equals(range.newest())) {
      return "Still " + on;
    }
    Version newest = verdict.last(Result.FAILS, Result.OTHER_FAILURE).orElseThrow();
    return StringUtils.capitalize(on)
        + (newest.result() == Result.OTHER_FAILURE
            ? ", and fails in another way on " + newest.version()
            : ", the newest that can compile it");
  }

  private static String fixed(IssueVerdict verdict, VersionRange range) {
    if (range.fixedIn() == null) {
      return StringUtils.capitalize(does(verdict))
          + " up to "
          + range.tool()
          + " "
          + range.lastBad()
          + ", and later versions reject the code";
    }
    return range.fixRelease() != null
        ? "Fixed in " + range.tool() + " " + range.fixRelease()
        : "Fixed between "
            + range.tool()
            + " "
            + Objects.requireNonNullElse(range.reported(), range.lastBad())
            + " and "
            + range.fixedIn();
  }

  private static String since(VersionRange range) {
    if (range.regressedIn() != null) {
      return "; regressed in " + range.regressedIn();
    } else if (range.lastGood() != null) {
      return "; regressed between " + range.lastGood() + " and " + range.firstBad();
    } else if (range.firstBad().equals(range.newest())) {
      return "";
    }
    return (range.firstBad().equals(range.oldest())
            ? "; fails as far back as "
            : "; first seen on ")
        + range.firstBad();
  }

  private static String does(IssueVerdict verdict) {
    return switch (verdict.symptom()) {
      case CRASH -> "crashes";
      case HANG -> "hangs";
      case WRONG_CODE -> "miscompiles";
    };
  }

  /** What the headline leaves unsaid: the first error, the guesses, and what to ask for. */
  static String of(IssueVerdict verdict) {
    var sentences = new ArrayList<String>();
    if (neverCompiles(verdict)) {
      Version last = verdict.last(Result.REJECTS).orElse(verdict.versions().getLast());
      sentences.add(
          "The first error of " + verdict.tool() + " " + last.version() + " is: " + last.detail());
    }
    if (verdict.status() == IssueVerdict.Status.NO_REPRODUCER) {
      sentences.add(
          verdict.links().isEmpty()
              ? "Ask the reporter for a self-contained reproducer (preprocessed source, IR or one"
                  + " crate), the exact command and the compiler's version."
              : "Inquest opens no links. Paste the code from "
                  + verdict.links().getFirst()
                  + " below the issue, with its command.");
    }
    if (!verdict.guesses().isEmpty()) {
      sentences.add(guesses(verdict));
    }
    return String.join("\n", sentences);
  }

  public static String guesses(IssueVerdict verdict) {
    return "Not given in the issue, and guessed: " + String.join("; ", verdict.guesses()) + ".";
  }

  static Wording of(NightlyRange range) {
    String days = "Regressed between " + range.good() + " and " + range.bad() + ".";
    return new Wording(
        days,
        range.goodCommit() == null || range.badCommit() == null
            ? ""
            : "To find the commit, in a clone of rust: inquest bisect commits --first-parent --repo . --good %s --bad %s --build BUILD -- TEST"
                .formatted(range.goodCommit(), range.badCommit()));
  }

  public static String of(Result result) {
    return switch (result) {
      case FAILS -> "fails";
      case PASSES -> "passes";
      case REJECTS -> "rejects the code";
      case OTHER_FAILURE -> "fails in another way";
      case NOT_APPLICABLE -> "not applicable";
      case PENDING -> "not tried yet";
    };
  }

  /** The commands as one line for a shell. */
  public static String line(IssueVerdict verdict) {
    return verdict.commands().stream()
        .map(CommandLines::display)
        .collect(Collectors.joining(" && "));
  }
}
