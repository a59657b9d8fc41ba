package dev.inquest.report.search;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Miscompiled;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Reduced;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.model.search.VersionRange;
import dev.inquest.model.search.WrongOutput;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A search's answer in words, the same for the window, the command line and every report. */
public final class Summary {
  private Summary() {}

  public static String of(SearchResult result) {
    if (result.conclusion(IssueVerdict.class).isPresent()) {
      return (IssueWords.headline(result) + ". " + afterHeadline(result)).strip();
    }
    return result.conclusions().isEmpty() && result.outcome() == SearchResult.Outcome.STOPPED
        ? "Stopped."
        : join(result.conclusions().stream());
  }

  /**
   * What the headline of an issue's verdict leaves unsaid. It says what the range of versions does.
   */
  public static String afterHeadline(SearchResult result) {
    return join(result.conclusions().stream().filter(one -> !(one instanceof VersionRange)));
  }

  /** The first conclusion alone, on one line. */
  public static String answer(SearchResult result) {
    return (result.conclusions().isEmpty() ? of(result) : of(result.conclusions().getFirst()))
        .replace('\n', ' ');
  }

  /** What follows the first conclusion, for a report that shows the answer in its own way. */
  public static String afterAnswer(SearchResult result) {
    return join(result.conclusions().stream().skip(1));
  }

  private static String join(Stream<Conclusion> conclusions) {
    return conclusions.map(Summary::of).filter(s -> !s.isEmpty()).collect(Collectors.joining(" "));
  }

  public static String of(Conclusion conclusion) {
    return switch (conclusion) {
      case Conclusion.Verbatim(String text) -> text;
      case WrongOutput wrong -> WrongCodeWords.of(wrong);
      case UndefinedBehaviour undefined -> WrongCodeWords.of(undefined);
      case Miscompiled part -> WrongCodeWords.of(part);
      case IssueVerdict verdict -> IssueWords.of(verdict);
      case NightlyRange range -> IssueWords.of(range);
      case Tried tried -> CompilerWords.of(tried);
      case VersionRange range -> CompilerWords.of(range);
      case NeededFlags flags -> CompilerWords.of(flags);
      case PassAtFault fault -> CompilerWords.of(fault);
      case Reduced reduced -> ReductionWords.of(reduced);
      case Remark remark -> CompilerWords.of(remark);
      case CommitConclusion commits -> CommitSummary.of(commits);
      case Conclusion.Unmatched unmatched -> unmatched(unmatched);
    };
  }

  private static String unmatched(Conclusion.Unmatched unmatched) {
    return (unmatched.differs()
            ? "The failure here is not the report's."
            : "The failure here cannot be compared with the report's.")
        + sketch("Reported", unmatched.reported())
        + sketch("Here", unmatched.seen())
        + "\nTo search for the one seen here, adopt it (--adopt).";
  }

  private static String sketch(String label, Conclusion.Sketch sketch) {
    String stack =
        sketch.frames().isEmpty() ? "no stack" : "stack: " + String.join(" < ", sketch.frames());
    return "\n" + label + ": " + sketch.headline() + " (" + stack + ")";
  }
}
