package dev.inquest.report;

import dev.inquest.cases.Sample;
import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.Location;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.triage.Triage;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A case that has something for every section of a report. */
final class Investigated {
  static final String HASH = "0123456789abcdef0123456789abcdef01234567";

  private Investigated() {}

  /** With the text in every place that a stranger or a tool can fill. */
  static Case saying(String text) {
    var location = new Location(text, 1, null);
    var frame = Frame.builder().function(text).location(location).build();
    var stack = CallStack.of(text, List.of(frame, Frame.builder().module(text).offset(1L).build()));
    var command = Invocation.of(List.of("clang", text));
    Failure failure =
        Sample.crash(text)
            .tool(new Tool("clang", text, text, text))
            .location(location)
            .pass(text)
            .symbols(List.of(new Symbol(text, text, Symbol.Role.SUBJECT, null)))
            .ir(List.of(new Excerpt(text, null)))
            .stacks(List.of(stack, stack))
            .details(Map.of(Failure.PROGRAM, text))
            .command(command)
            .build();
    Failure other =
        Sample.crash("Another thing: " + text).kind(Failure.Kind.PANIC).pass(text).build();
    var finding = new Finding("rule", text, text, List.of(), Map.of());
    var analysis =
        new Analysis(
            List.of(Triage.of(failure), Triage.of(other)), List.of(command), List.of(finding));
    return Case.create(text, List.of(), analysis)
        .withNotes(text)
        .withResults(
            List.of(Space.values()).stream().map(space -> result(space, text, command)).toList());
  }

  private static SearchResult result(Space space, String text, Invocation command) {
    return new SearchResult(
        "run",
        space,
        Outcome.FOUND,
        List.of(new Conclusion.Verbatim(text)),
        text,
        List.of(),
        List.of(text),
        null,
        List.of(new ProbeResult(1, space, text, Judgement.of(Judgement.Outcome.FAILED, text), 1)),
        List.of(new Commit(HASH, text, text, text, Instant.EPOCH, 12)),
        command,
        List.of());
  }
}
