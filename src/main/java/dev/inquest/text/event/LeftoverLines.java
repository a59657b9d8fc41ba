package dev.inquest.text.event;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.text.clean.Line;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sorts the lines that belong to no event into command lines and prose. */
final class LeftoverLines {
  /** How many bytes of warnings may stand between a command and its failure. */
  private static final int MOST_BETWEEN = 4000;

  /**
   * An assignment, a statement, an instruction or a call, whose first word may be a tool's name.
   */
  private static final Regex CODE =
      Regex.of(
          "^[%$]?[\\w.]++ ++(?:[-+*/|&:]?= |<[<-] |\\(|[$%]?\\w{1,4}+, )|^[\\w.]++"
              + " (?!-).*(?:[^\\\\];|\\{)$");

  /** How rustc shows its link command. */
  private static final Regex NOTE =
      Regex.of("^(?:= )?note: ++(?:env(?: -u \\w++)*+ )?(?=\\w++=\"|\")");

  private static final int MOST_CONTINUATIONS = 500;

  private static final Set<Family> NO_COMPILERS =
      Set.of(Family.CMAKE, Family.CONFIGURE, Family.BUILD, Family.OTHER);

  private final List<Invocation> found = new ArrayList<>();
  private final List<Excerpt> prose = new ArrayList<>();

  /** The last command of each line, by where the line ends. */
  private final TreeMap<Long, Invocation> byEnd = new TreeMap<>();

  LeftoverLines(LineCursor cursor, List<Line> lines) {
    int plainUntil = 0;
    for (int at = 0; at < lines.size(); at++) {
      int last = at;
      while (at >= plainUntil
          && isContinued(lines.get(last))
          && last + 1 < lines.size()
          && last - at < MOST_CONTINUATIONS) {
        last++;
      }
      Span span = cursor.spanOf(lines.get(at)).union(cursor.spanOf(lines.get(last)));
      String text = joined(lines.subList(at, last + 1));
      List<Invocation> commands =
          (!text.contains(" -") && CommonLines.isProgress(text)) || CODE.isIn(text)
              ? List.of()
              : CommandLines.recognise(NOTE.remove(text), span);
      if (commands.isEmpty()) {
        prose.add(new Excerpt(lines.get(at).text(), cursor.spanOf(lines.get(at))));
        plainUntil = Math.max(plainUntil, last);
      } else {
        found.addAll(commands);
        byEnd.put(span.end(), commands.getLast());
        at = last;
      }
    }
  }

  private static boolean isContinued(Line line) {
    return line.text().endsWith(" \\") || line.text().endsWith(" ^");
  }

  private static String joined(List<Line> lines) {
    var text = new StringBuilder();
    for (Line line : lines) {
      text.append(line.text(), 0, line.text().length() - (isContinued(line) ? 1 : 0));
    }
    return text.toString();
  }

  /** Gives each failure of a compiler or linker the command just above it, if it names none. */
  void tieTo(List<Event> events) {
    long previousEnd = -1;
    for (Event event : events) {
      Map.Entry<Long, Invocation> above = byEnd.floorEntry(event.span.start());
      if (event.command != null) {
        found.add(event.command);
      } else if (above != null
          && above.getKey() > previousEnd
          && event.span.start() - above.getKey() <= MOST_BETWEEN
          && couldBeFrom(event, above.getValue(), event.span.start() - above.getKey())) {
        event.command = above.getValue();
        if (!event.isLink()) {
          event.inCompiler(
              event.has(CommonLines.LINKER_DIED)
                  ? linker(event.command)
                  : Family.toolName(event.command.program()));
        }
      }
      previousEnd = event.span.end();
    }
  }

  private static String linker(Invocation driver) {
    String chosen = "ld";
    for (String word : driver.arguments()) {
      chosen = word.startsWith("-fuse-ld=") ? word.substring("-fuse-ld=".length()) : chosen;
    }
    return chosen.equals("bfd") ? "ld" : Family.toolName(chosen);
  }

  private static boolean couldBeFrom(Event event, Invocation command, long bytesBetween) {
    Family family = Family.of(command);
    if (NO_COMPILERS.contains(family)) {
      return false;
    }
    if (event.kind == Kind.CRASH) {
      // Most compilers make a program, which is as likely to be what crashed.
      return event.detail(Failure.PROGRAM) == null
          && (family == Family.OPT
              || family == Family.LLC
              || (event.secondHand && bytesBetween <= 4));
    }
    String tool = Family.toolName(command.program());
    return event.isLink()
        || (event.kind == Kind.COMPILER_CRASH
            && (event.tool == null
                || event.tool.equals(tool)
                || event.tool.equals("lld")
                || tool.equals("cc")
                || tool.equals("c++")));
  }

  List<Invocation> found() {
    return found;
  }

  List<Excerpt> prose() {
    return prose;
  }
}
