package dev.inquest.triage.findings;

import dev.inquest.model.Analysis;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Span;
import dev.inquest.triage.signature.Fingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs every rule. A new rule is one file, and one line in one of the two lists here. */
public final class Findings {
  private static final int MOST_PER_RULE = 8;
  private static final int MOST_EVIDENCE = 4;

  private record FailureRule(String id, Function<FailureContext, Optional<Finding>> rule) {}

  /** These need the whole text, so they run once, when it is read. */
  private static final List<Function<TextContext, List<Finding>>> ABOUT_TEXT =
      List.of(
          DoubledPrefix::find,
          MistypedOption::find,
          UnusedOption::find,
          WorkaroundFlag::find,
          SuspectCommit::find,
          KnownVersions::find,
          KilledForMemory::inText,
          ContradictoryOptions::find);

  /** These run again whenever a failure changes, as when its frames get names. */
  private static final List<FailureRule> ABOUT_FAILURES =
      List.of(
          new FailureRule(MadeByPass.ID, MadeByPass::find),
          new FailureRule(CaughtByVerifier.ID, CaughtByVerifier::find),
          new FailureRule(Hang.DEADLOCK, Hang::deadlock),
          new FailureRule(Hang.WAITING, Hang::waiting),
          new FailureRule(SanitizerStory.ID, SanitizerStory::find),
          new FailureRule(StackOverflow.ID, StackOverflow::find),
          new FailureRule(NullDereference.ID, NullDereference::find),
          new FailureRule(KilledForMemory.ID, KilledForMemory::find),
          new FailureRule(DamagedHeap.ID, DamagedHeap::find),
          new FailureRule(LinkCause.ID, LinkCause::find),
          new FailureRule(IncompleteDump.ID, IncompleteDump::find),
          new FailureRule(UnnamedFrames.ID, UnnamedFrames::find),
          new FailureRule(MissingStack.ID, MissingStack::find));

  private Findings() {}

  /** What the commands and the other lines of a text say. */
  public static List<Finding> inText(Analysis analysis, List<Excerpt> prose) {
    TextContext report = TextContext.of(analysis.failures(), analysis.commands(), prose);
    return merged(ABOUT_TEXT.stream().flatMap(rule -> rule.apply(report).stream()).toList());
  }

  /** The findings, with those about the failures made afresh. */
  public static List<Finding> refreshed(List<Finding> findings, List<Fingerprint> failures) {
    var found = new ArrayList<>(findings);
    found.removeIf(old -> ABOUT_FAILURES.stream().anyMatch(rule -> rule.id().equals(old.id())));
    List<FailureContext> events = failures.stream().map(FailureContext::of).toList();
    for (FailureRule rule : ABOUT_FAILURES) {
      events.forEach(context -> rule.rule().apply(context).ifPresent(found::add));
    }
    return merged(found);
  }

  /**
   * True if the stack is that of a verifier or instruction selector, which only detected code that
   * was already wrong.
   */
  public static boolean isOnlyReported(Fingerprint failure) {
    return CaughtByVerifier.find(FailureContext.of(failure)).isPresent();
  }

  /** The findings to show for a failure: all except those that concern only other failures. */
  public static List<Finding> about(Analysis analysis, @Nullable Failure failure) {
    return analysis.findings().stream()
        .filter(finding -> failure == null || !isOfOthers(finding, failure, analysis))
        .toList();
  }

  private static boolean isOfOthers(Finding finding, Failure failure, Analysis analysis) {
    // If the evidence list is full, this failure's may have been left out of it.
    return ABOUT_FAILURES.stream().anyMatch(rule -> rule.id().equals(finding.id()))
        && finding.evidence().size() < MOST_EVIDENCE
        && !restsOn(finding, failure)
        && analysis.failures().stream().anyMatch(other -> restsOn(finding, other));
  }

  private static boolean restsOn(Finding finding, Failure failure) {
    Span whole = failure.span();
    return whole != null
        && finding.evidence().stream()
            .map(Excerpt::span)
            .anyMatch(span -> span != null && whole.contains(span.input(), span.start()));
  }

  /** Findings that say the same become one, with the evidence of all. */
  private static List<Finding> merged(List<Finding> findings) {
    Map<String, Finding> byMessage = new LinkedHashMap<>();
    var counts = new HashMap<String, Integer>();
    for (Finding finding : findings) {
      if (byMessage.containsKey(finding.message())
          || counts.merge(finding.id(), 1, Integer::sum) <= MOST_PER_RULE) {
        byMessage.merge(finding.message(), finding, Findings::join);
      }
    }
    return List.copyOf(byMessage.values());
  }

  private static Finding join(Finding first, Finding again) {
    List<Excerpt> evidence =
        Stream.concat(first.evidence().stream(), again.evidence().stream())
            .distinct()
            .limit(MOST_EVIDENCE)
            .toList();
    return new Finding(first.id(), first.message(), first.nextStep(), evidence, first.values());
  }
}
