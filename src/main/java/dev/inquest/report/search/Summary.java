package dev.inquest.report.search;

import static dev.inquest.report.search.Wording.fact;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Miscompiled;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Reduced;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.model.search.VersionRange;
import dev.inquest.model.search.WrongOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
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
        : join(withoutRepeats(result).stream());
  }

  /** What the headline of an issue's verdict leaves unsaid. */
  public static String afterHeadline(SearchResult result) {
    return String.join(" ", details(result));
  }

  /** The same, one conclusion at a time. */
  public static List<String> details(SearchResult result) {
    return result.conclusions().stream()
        .map(
            one ->
                switch (one) {
                  case VersionRange _ -> "";
                  case UndefinedBehaviour undefined -> evidence(undefined);
                  default -> of(one);
                })
        .filter(text -> !text.isEmpty())
        .toList();
  }

  public static String headline(UndefinedBehaviour undefined) {
    return WrongCodeWords.headline(undefined);
  }

  /** What shows the undefined behaviour that a headline has announced. */
  public static String evidence(UndefinedBehaviour undefined) {
    return WrongCodeWords.evidence(undefined);
  }

  /** The first conclusion alone, on one line. */
  public static String answer(SearchResult result) {
    return (result.conclusions().isEmpty() ? of(result) : of(result.conclusions().getFirst()))
        .replace('\n', ' ');
  }

  /** The facts of the chosen conclusions, without the advice that is for whoever ran the search. */
  public static String forMaintainers(SearchResult result, Predicate<Conclusion> wanted) {
    return withoutRepeats(result).stream()
        .filter(wanted)
        .map(Summary::forMaintainers)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" "));
  }

  public static String forMaintainers(Conclusion conclusion) {
    return wording(conclusion).fact();
  }

  /** A pass is named with its function, so then only the miscompiled file is news. */
  private static List<Conclusion> withoutRepeats(SearchResult result) {
    String named =
        result
            .conclusion(PassAtFault.class)
            .map(fault -> fault.pass() != null ? fault.pass() : fault.exposedBy())
            .flatMap(Pass::function)
            .orElse("");
    var conclusions = new ArrayList<Conclusion>();
    for (Conclusion one : result.conclusions()) {
      if (!(one instanceof Miscompiled part && named.equals(part.function()))) {
        conclusions.add(one);
      } else if (part.file() != null) {
        conclusions.add(new Miscompiled(part.file(), null));
      }
    }
    return conclusions;
  }

  private static String join(Stream<Conclusion> conclusions) {
    return conclusions.map(Summary::of).filter(s -> !s.isEmpty()).collect(Collectors.joining(" "));
  }

  public static String of(Conclusion conclusion) {
    return wording(conclusion).whole();
  }

  private static Wording wording(Conclusion conclusion) {
    return switch (conclusion) {
      case Conclusion.Verbatim(String text) -> fact(text);
      case WrongOutput wrong -> fact(WrongCodeWords.of(wrong));
      case UndefinedBehaviour undefined -> fact(WrongCodeWords.of(undefined));
      case Miscompiled part -> fact(WrongCodeWords.of(part));
      case IssueVerdict verdict -> fact(IssueWords.of(verdict));
      case NightlyRange range -> IssueWords.of(range);
      case Tried tried -> fact(CompilerWords.of(tried));
      case VersionRange range -> fact(CompilerWords.of(range));
      case NeededFlags flags -> fact(CompilerWords.of(flags));
      case PassAtFault fault -> fact(CompilerWords.of(fault));
      case Reduced reduced -> fact(ReductionWords.of(reduced));
      case Remark remark -> RemarkWords.of(remark);
      case CommitConclusion commits -> CommitWords.of(commits);
      case Conclusion.Unmatched unmatched -> unmatched(unmatched);
    };
  }

  private static Wording unmatched(Conclusion.Unmatched unmatched) {
    return new Wording(
        (unmatched.differs()
                ? "The failure here is not the report's."
                : "The failure here cannot be compared with the report's.")
            + sketch("Reported", unmatched.reported())
            + sketch("Here", unmatched.seen()),
        "To search for the one seen here, adopt it (--adopt).");
  }

  private static String sketch(String label, Conclusion.Sketch sketch) {
    String stack =
        sketch.frames().isEmpty() ? "no stack" : "stack: " + String.join(" < ", sketch.frames());
    return "\n" + label + ": " + sketch.headline() + " (" + stack + ")";
  }
}
