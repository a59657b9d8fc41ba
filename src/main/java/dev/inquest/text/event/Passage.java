package dev.inquest.text.event;

import dev.inquest.demangle.NameFinder;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Progress;
import dev.inquest.text.clean.Line;
import dev.inquest.text.frames.FrameLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What one stretch of a text holds.
 *
 * @param prose the lines that are part of no event or command
 */
public record Passage(List<Event> events, List<Invocation> commands, List<Excerpt> prose) {
  public static Passage read(String input, List<Line> lines, List<Rule> rules, Progress progress) {
    var output = new ArrayList<Line>(lines.size());
    var rest = new ArrayList<Line>();
    for (Line line : lines) {
      (CommonLines.isProgress(line.text()) ? rest : output).add(line);
    }
    prepareSwiftNames(output);
    var cursor = new LineCursor(input, output);
    var assembler = new Assembler(cursor);
    for (; cursor.at < output.size(); cursor.at++) {
      if (cursor.at % 4096 == 0) {
        progress.checkCancelled();
      }
      FrameText row = cursor.frame(0);
      // Unless the line is certainly a frame, the rules get it first.
      boolean sure = row != null && row.line().certainty() == FrameLine.Certainty.SURE;
      for (int next = 0; !sure && next < rules.size() && cursor.isFree(0); next++) {
        Fragment fragment = rules.get(next).reader().apply(cursor);
        if (fragment != null) {
          assembler.add(fragment, !rules.get(next).literals().isEmpty());
        }
      }
      assembler.addStack();
    }
    assembler.events.forEach(event -> MessageGuess.choose(cursor, assembler, event));
    for (int at = 0; at < output.size(); at++) {
      if (!cursor.taken.get(at) && !output.get(at).isBlank()) {
        rest.add(output.get(at));
      }
    }
    rest.sort(Comparator.comparingLong(Line::start));
    var commands = new LeftoverLines(cursor, rest);
    var events = new ArrayList<>(assembler.events);
    events.sort(Comparator.comparingLong(event -> event.span.start()));
    events.forEach(ThreadOrder::arrange);
    events.forEach(FailedTool::name);
    commands.tieTo(events);
    events.forEach(event -> FailedTool.addVersion(event, assembler.toolVersions));
    return new Passage(events, commands.found(), commands.prose());
  }

  /** Where the last event starts, if that is between the two offsets; otherwise the second. */
  public long lastStart(long from, long to) {
    return events.isEmpty() || events.getLast().span.start() < from
        ? to
        : events.getLast().span.start();
  }

  /** Only what starts before the offset. */
  public Passage before(long offset) {
    return new Passage(
        events.stream().filter(event -> event.span.start() < offset).toList(),
        commands.stream()
            .filter(found -> found.span() == null || found.span().start() < offset)
            .toList(),
        prose.stream()
            .filter(line -> line.span() == null || line.span().start() < offset)
            .toList());
  }

  /** Swift's names are demangled by another process, which is best asked for them all at once. */
  private static void prepareSwiftNames(List<Line> lines) {
    var names = new StringBuilder();
    for (Line line : lines) {
      if (line.text().contains("$s") && line.text().contains("0x")) {
        names.append(line.text()).append('\n');
      }
    }
    if (!names.isEmpty()) {
      NameFinder.find(names);
    }
  }
}
