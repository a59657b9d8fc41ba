package dev.inquest.cases;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.SearchResult;
import dev.inquest.model.Symbol;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.triage.Headline;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As much of a case as listing, searching and finding duplicates need.
 *
 * @param tool the first failure's tool and version; empty when unknown
 * @param message the first failure's, in one line; empty when there is none
 * @param status what the searches have shown; null before any has
 * @param clues what a case of the same bug is likely to share
 * @param words all that a search looks through, in lower case
 */
public record CaseSummary(
    String id,
    String title,
    Instant created,
    String tool,
    String message,
    @Nullable Status status,
    List<String> signatures,
    List<String> clues,
    String words) {
  private static final int SHOWN_MESSAGE = 200;

  public enum Status {
    FAILS("fails"),
    FIXED("fixed"),
    CAUSE_FOUND("cause found"),
    NOT_REPRODUCED("not reproduced"),
    UNDEFINED_BEHAVIOUR("undefined"),
    NO_CODE("no code");

    private final String words;

    Status(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  public static CaseSummary of(Case subject) {
    List<Failure> failures = subject.analysis().failures();
    Failure first = failures.isEmpty() ? null : failures.getFirst();
    return new CaseSummary(
        subject.id(),
        subject.title(),
        subject.created(),
        first == null || first.tool() == null ? "" : first.tool().nameAndVersion(),
        first == null ? "" : firstLine(first),
        status(subject.results()),
        failures.stream().map(Failure::signature).distinct().toList(),
        failures.stream().flatMap(failure -> Clues.of(failure).stream()).distinct().toList(),
        words(subject));
  }

  CaseSummary withId(String value) {
    return new CaseSummary(value, title, created, tool, message, status, signatures, clues, words);
  }

  private static @Nullable Status status(List<SearchResult> results) {
    IssueVerdict verdict =
        IssueVerdict.latestIn(results)
            .flatMap(result -> result.conclusion(IssueVerdict.class))
            .orElse(null);
    if (verdict != null) {
      return switch (verdict.status()) {
        case REPRODUCES -> Status.FAILS;
        case FIXED -> Status.FIXED;
        case NOT_REPRODUCED -> Status.NOT_REPRODUCED;
        case UNDEFINED_BEHAVIOUR -> Status.UNDEFINED_BEHAVIOUR;
        case NO_REPRODUCER -> Status.NO_CODE;
      };
    } else if (results.stream().anyMatch(SearchResult::provesCause)) {
      return Status.CAUSE_FOUND;
    }
    return results.isEmpty()
        ? null
        : switch (results.getLast().outcome()) {
          case FOUND -> Status.FAILS;
          case NOT_REPRODUCED -> Status.NOT_REPRODUCED;
          case UNDEFINED_BEHAVIOUR -> Status.UNDEFINED_BEHAVIOUR;
          case AMBIGUOUS, STOPPED -> null;
        };
  }

  private static String firstLine(Failure failure) {
    String line = Headline.of(failure).message();
    return line.substring(0, Math.min(line.length(), SHOWN_MESSAGE));
  }

  private static String words(Case subject) {
    Set<String> words = new LinkedHashSet<>(List.of(subject.title(), subject.notes()));
    Set<String> functions = new LinkedHashSet<>();
    subject.inputs().forEach(input -> words.add(input.name()));
    for (SearchResult result : subject.results()) {
      ModelTree.visit(
          result.conclusions(), node -> words.add(node instanceof String text ? text : ""));
    }
    for (Failure failure : subject.analysis().failures()) {
      Stream.of(
              failure.message(),
              failure.pass(),
              failure.signature(),
              failure.tool() == null ? null : failure.tool().nameAndVersion(),
              failure.location() == null ? null : failure.location().brief(),
              failure.details().get(Failure.SIGNAL),
              failure.details().get(Failure.PROGRAM))
          .filter(Objects::nonNull)
          .forEach(words::add);
      failure.symbols().stream().map(Symbol::demangled).forEach(words::add);
      for (CallStack stack : failure.stacks()) {
        for (Frame frame : stack.frames()) {
          if (frame.function() != null) {
            functions.add(frame.function());
          }
        }
      }
    }
    return Stream.concat(words.stream(), functions.stream().map(Demangler::canonical).distinct())
        .collect(Collectors.joining("\n"))
        .toLowerCase(Locale.ROOT);
  }
}
