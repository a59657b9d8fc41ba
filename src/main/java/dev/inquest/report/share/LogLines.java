package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.command.CommandLines;
import dev.inquest.model.Case;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.text.Document;
import dev.inquest.text.ForeignLines;
import dev.inquest.text.clean.Cleaner;
import dev.inquest.text.clean.Line;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the lines of a log that an export needs. This is an allow list: a line is exported only
 * if a fact was read from it.
 */
final class LogLines {
  /** In lines, on each side of a failure. */
  private static final int CONTEXT = 3;

  private static final int MOST_TOOLS = 10;

  /** In bytes. The cleaner learns a CI system's prefixes from the lines around. */
  private static final int MARGIN = 16 << 10;

  /** A compiler's or linker's diagnostic, and the source that it quotes. */
  private static final Regex DIAGNOSTIC =
      Regex.of(
          "^(?:\\d*+ *+\\||--> |::: |= (?:note|help): |\\.\\.\\.$|(?:\\S++ )?(?:fatal )?"
              + "(?:error|warning|note|help)(?:\\[\\w++\\])?: )");

  /** Headings, the kind of machine, and a sanitizer's map of the memory. */
  private static final Regex SYSTEM =
      Regex.of(
          "^(?:(?:OS Version|Hardware Model|Code Type|Thread model|Target|platform|# Java VM): "
              + "|(?:Registers|Binary Images|Caused by|Shadow bytes around the buggy address):$"
              + "|\\[\\.\\.\\. omitted \\d++ frames? \\.\\.\\.\\]$"
              + "|(?:=>)?0x\\h++:(?:[ \\[\\]]{1,2}\\h\\h){16}\\]?$)");

  private final Case subject;
  private final Document log;
  private final Vocabulary exportedWords;
  private final Ranges failures;
  private final Ranges toolFailures;
  private final Ranges facts;

  /** Lines that are exported as just the command or sentence that was read from them, by offset. */
  private final Map<Long, Line> replaced = new HashMap<>();

  private final Ranges replacedRanges;

  /** {@code exportedWords} are those that the export holds anyway. */
  LogLines(Case subject, Document log, Vocabulary exportedWords) {
    this.subject = subject;
    this.log = log;
    this.exportedWords = exportedWords;
    List<Failure> all = subject.analysis().failures();
    failures = new Ranges(spans(all, Failure::span));
    toolFailures =
        new Ranges(spans(all.stream().filter(LogLines::isOfTool).toList(), Failure::span));
    // A finding about a failure as a whole points at all of it.
    Set<Span> whole = Set.copyOf(spans(all, Failure::span));
    var inner = new ArrayList<>(spans(ModelTree.all(subject, Span.class), span -> span));
    inner.removeIf(whole::contains);
    all.stream()
        .map(Failure::tool)
        .filter(Objects::nonNull)
        .distinct()
        .limit(MOST_TOOLS)
        .flatMap(tool -> RustcVersion.in(log, tool).stream())
        .forEach(line -> inner.add(new Span(log.name(), line.start(), line.end())));
    facts = new Ranges(inner);
    replaceWithExcerpts(whole);
    replacedRanges =
        new Ranges(replaced.values().stream().map(l -> new Span("", l.start(), l.end())).toList());
  }

  private static boolean isOfTool(Failure failure) {
    return failure.kind() == Failure.Kind.COMPILER_CRASH
        || failure.kind() == Failure.Kind.LINK_ERROR;
  }

  private <T> List<Span> spans(List<T> nodes, Function<T, @Nullable Span> span) {
    return nodes.stream().map(span).filter(Objects::nonNull).filter(this::isHere).toList();
  }

  private boolean isHere(Span span) {
    return span.input().equals(log.name())
        && log.bytes().has(span.start(), span.end() - span.start());
  }

  /** The line of a command may also hold a prompt, other commands and comments, which stay out. */
  private void replaceWithExcerpts(Set<Span> whole) {
    Set<Span> own = new HashSet<>();
    for (Failure failure : subject.analysis().failures()) {
      Span all = failure.span();
      spans(ModelTree.all(failure, Span.class), span -> span).stream()
          .filter(span -> all != null && all.contains(span.input(), span.start()))
          .forEach(own::add);
    }
    Map<Span, List<String>> texts = new HashMap<>();
    for (Invocation command : ModelTree.all(subject.analysis(), Invocation.class)) {
      Span span = command.span();
      if (span != null && isHere(span) && !own.contains(span)) {
        texts
            .computeIfAbsent(span, _ -> new ArrayList<>())
            .add("$ " + CommandLines.display(command));
      }
    }
    own.addAll(texts.keySet());
    for (Excerpt evidence : ModelTree.all(subject.analysis().findings(), Excerpt.class)) {
      Span span = evidence.span();
      if (span != null && isHere(span) && !own.contains(span) && !whole.contains(span)) {
        texts.computeIfAbsent(span, _ -> new ArrayList<>()).add(evidence.text());
      }
    }
    texts.forEach(
        (span, parts) -> {
          String text = String.join("\n", parts.stream().distinct().toList());
          replaced.put(span.start(), new Line(text, 0, span.start(), span.end()));
        });
  }

  /** In order, and without paste damage. */
  List<Line> needed() {
    var needed = new ArrayList<>(replaced.values());
    List<Span> around =
        Stream.concat(failures.merged().stream(), facts.merged().stream())
            .filter(span -> failures.overlap(span.start(), span.end()) || !isReplaced(span))
            .map(this::widened)
            .toList();
    for (Span window : new Ranges(around).merged()) {
      List<Line> read = Cleaner.clean(log.bytes(), window.start(), window.end());
      Set<Line> foreign = ForeignLines.among(read);
      List<Line> lines = read.stream().sorted(Comparator.comparingLong(Line::start)).toList();
      for (int at = 0; at < lines.size(); at++) {
        Line line = lines.get(at);
        if (!replacedRanges.overlap(line.start(), line.end())
            && (isNeeded(line, foreign.contains(line))
                || (isBesideFailure(lines, at) && exportedWords.coversAllOf(line.text())))) {
          needed.add(line);
        }
      }
    }
    needed.sort(Comparator.comparingLong(Line::start));
    return needed;
  }

  private boolean isReplaced(Span span) {
    Line line = replaced.get(span.start());
    return line != null && line.end() == span.end();
  }

  private Span widened(Span span) {
    long end = Math.min(log.size(), span.end() + MARGIN);
    return new Span(span.input(), log.lineStart(Math.max(0, span.start() - MARGIN)), end);
  }

  private boolean isNeeded(Line line, boolean foreign) {
    if (facts.overlap(line.start(), line.end())) {
      return true;
    }
    return failures.overlap(line.start(), line.end())
        && (!foreign
            || SYSTEM.isIn(line.text())
            || (toolFailures.overlap(line.start(), line.end()) && DIAGNOSTIC.isIn(line.text())));
  }

  private boolean isBesideFailure(List<Line> lines, int at) {
    return failures.overlap(
        lines.get(Math.max(0, at - CONTEXT)).start(),
        lines.get(Math.min(lines.size() - 1, at + CONTEXT)).end());
  }
}
