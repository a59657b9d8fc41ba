package dev.inquest.text;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.platform.Progress;
import dev.inquest.text.clean.Line;
import dev.inquest.text.event.Passage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the lines inside a failure's span that are not part of it. A span runs from the failure's
 * first line to its last, so it also covers what other jobs printed, or the user typed, in between.
 */
public final class ForeignLines {
  private ForeignLines() {}

  /** The prose and the commands among the lines. */
  public static Set<Line> among(List<Line> lines) {
    Passage passage = Passage.read("", lines, Dialects.RULES, Progress.NONE);
    var ends = new TreeMap<Long, Long>();
    Stream.concat(
            passage.prose().stream().map(Excerpt::span),
            passage.commands().stream().map(Invocation::span))
        .filter(Objects::nonNull)
        .forEach((Span span) -> ends.merge(span.start(), span.end(), Math::max));
    return lines.stream()
        .filter(
            line -> {
              Map.Entry<Long, Long> span = ends.floorEntry(line.start());
              return span != null && line.start() < span.getValue();
            })
        .collect(Collectors.toSet());
  }
}
