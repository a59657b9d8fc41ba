package dev.inquest.report.content;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.Span;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.report.share.Attachment;
import dev.inquest.report.share.Disclosure;
import dev.inquest.report.share.Reproducer;
import dev.inquest.report.share.ReproducerFinder;
import dev.inquest.triage.Headline;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a report is made of.
 *
 * @param subject redacted
 * @param failure redacted; a case that holds only a search has none
 * @param headline of that failure, worked out once because it walks the whole stack
 * @param original the reproducer as the user has it
 * @param smallest the reproducer that a search made
 */
public record Material(
    Disclosure disclosure,
    Case subject,
    @Nullable Failure failure,
    @Nullable Headline headline,
    @Nullable Reproducer original,
    @Nullable Reproducer smallest) {
  public static Material of(Disclosure disclosure) {
    Case subject = disclosure.redact(disclosure.original());
    Failure asRead = chosen(disclosure.original(), disclosure);
    Failure failure = chosen(subject, disclosure);
    var reproducers = new ReproducerFinder(disclosure, asRead);
    return new Material(
        disclosure,
        subject,
        failure,
        failure == null ? null : Headline.of(failure),
        reproducers.original().orElse(null),
        reproducers.smallest().orElse(null));
  }

  /** The failure's message in one line, or else empty. */
  public String message() {
    return headline == null ? "" : headline.message();
  }

  /** The failure before redaction. */
  public @Nullable Failure asRead() {
    return chosen(disclosure.original(), disclosure);
  }

  private static @Nullable Failure chosen(Case subject, Disclosure disclosure) {
    List<Failure> failures = subject.analysis().failures();
    return failures.isEmpty() ? null : failures.get(disclosure.choices().failure());
  }

  /** What the compiler failed on, whether or not a command is known. */
  public List<Attachment> files() {
    return new ReproducerFinder(disclosure, asRead()).files();
  }

  /** The last search of that kind that came to an end. */
  public Optional<SearchResult> result(SearchResult.Space space) {
    return subject.results().reversed().stream()
        .filter(r -> r.space() == space && r.outcome() != SearchResult.Outcome.STOPPED)
        .findFirst();
  }

  /** The range, build and test of the search over commits. */
  public Optional<CommitConclusion.Searched> bisection() {
    return result(SearchResult.Space.COMMITS)
        .flatMap(result -> result.conclusion(CommitConclusion.Searched.class));
  }

  Optional<UndefinedBehaviour> undefinedBehaviour() {
    return subject.results().reversed().stream()
        .flatMap(result -> result.conclusion(UndefinedBehaviour.class).stream())
        .findFirst();
  }

  public boolean isWrongCode() {
    return failure != null && failure.kind() == Failure.Kind.WRONG_CODE;
  }

  boolean isOfDump() {
    Span span = failure == null ? null : failure.span();
    return span != null
        && subject.inputs().stream()
            .anyMatch(
                input -> input.kind() == Input.Kind.DUMP && input.name().equals(span.input()));
  }

  public boolean isCompilerCrash() {
    return failure != null && failure.kind() == Failure.Kind.COMPILER_CRASH;
  }
}
