package dev.inquest.report.plain;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.model.StackGroup;
import dev.inquest.model.Variable;
import dev.inquest.report.page.Printable;
import dev.inquest.triage.diagnosis.ThreadStates;
import dev.inquest.triage.stack.Fold;
import dev.inquest.triage.stack.FrameRules;
import dev.inquest.triage.stack.StackShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/**
 * One stack, under a line that names it.
 *
 * @param blamed the index of the blamed frame's line
 */
public record StackText(List<String> lines, int blamed) {
  /** Past this, a name's template arguments only hide the frames around it. */
  private static final int LONGEST_NAME = 160;

  private static final int LONGEST_VARIABLE = 160;
  private static final int FOLDERS_KEPT = 3;
  private static final int SHORTEST_CUT = 12;

  public static StackText of(Failure failure, int index, Detail detail) {
    CallStack stack = failure.stacks().get(index);
    List<Frame> frames = stack.frames();
    var folds = StackShape.of(failure, index).folds().stream().filter(detail::folds).iterator();
    Fold fold = folds.hasNext() ? folds.next() : null;
    int width = String.valueOf(stack.depth() - 1).length();
    int[] numbers = stack.numbers();
    var lines = new ArrayList<>(List.of(heading(failure, index)));
    int blamed = 0;
    for (int i = 0; i < frames.size(); i++) {
      if (fold != null && fold.from() == i) {
        lines.add("   ... " + fold.label());
        i = fold.to() - 1;
        fold = folds.hasNext() ? folds.next() : null;
        continue;
      }
      if (frames.get(i).leftOut() > 0) {
        lines.add("   " + frames.get(i).label());
        continue;
      }
      boolean isBlamed =
          index == 0 && failure.blamedFrame() != null && Objects.equals(failure.blame(), i);
      blamed = isBlamed ? lines.size() : blamed;
      String number = StringUtils.rightPad(Integer.toString(numbers[i]), width);
      lines.add((isBlamed ? "=> #" : "   #") + number + "  " + frame(frames.get(i), detail));
      for (Variable variable : frames.get(i).variables()) {
        String line = Printable.line(variable.name() + " = " + variable.value());
        lines.add(
            " ".repeat(width + 8)
                + (detail == Detail.GLANCE ? Printable.clip(line, LONGEST_VARIABLE) : line));
      }
    }
    return new StackText(lines, blamed);
  }

  /** The line under a stack that stands for a whole group. */
  public static String alike(StackGroup group) {
    int others = group.stacks().size() - 1;
    return "   ("
        + others
        + (others == 1 ? " other thread has" : " other threads have")
        + " this stack)";
  }

  public String text() {
    return String.join("\n", lines);
  }

  /** A program's own backtrace starts in the code that prints it; a debugger's stack does not. */
  private static String heading(Failure failure, int index) {
    CallStack stack = failure.stacks().get(index);
    int size = stack.depth();
    boolean own =
        failure.kind() == Failure.Kind.CRASH
            && size > 0
            && stack.frames().getFirst().returnAddress();
    String title = Printable.line(stack.title()).strip();
    return (own ? "Backtrace" : "Stack")
        + (" of " + size + (size == 1 ? " frame" : " frames"))
        + (title.isEmpty() ? ":" : ": " + title)
        + (stack.waiting() == null
            ? ""
            : ", which " + Printable.line(new ThreadStates(failure).doing(index)));
  }

  /** Fields are separated by two spaces, so that a report can be read back. */
  private static String frame(Frame frame, Detail detail) {
    var fields = new ArrayList<String>();
    String function = frame.function();
    Location location = frame.location();
    if (function != null) {
      fields.add(
          switch (detail) {
            case GLANCE -> Demangler.shortForm(function);
            case REPORT ->
                function.length() > LONGEST_NAME ? Demangler.canonical(function) : function;
            case ALL -> function;
          });
    }
    if (location != null) {
      fields.add(
          "at "
              + switch (detail) {
                case GLANCE -> location.brief();
                case REPORT -> shortened(frame, location);
                case ALL -> location;
              });
    }
    if (frame.module() != null && (location == null || function == null || detail == Detail.ALL)) {
      String offset = frame.offset() == null ? "" : "+0x" + Long.toHexString(frame.offset());
      fields.add(
          (fields.isEmpty() && !offset.isEmpty() ? "" : "in ")
              + (detail == Detail.ALL ? frame.module() : frame.moduleName())
              + offset);
    }
    boolean located = function != null || frame.offset() != null;
    if (frame.address() != null && (!located || detail == Detail.ALL)) {
      fields.addFirst("0x" + Long.toHexString(frame.address()));
    }
    if (fields.isEmpty()) {
      fields.add("??");
    }
    if (frame.inlined()) {
      fields.add("[inlined]");
    }
    if (frame.origin() == Frame.Origin.SCAN) {
      fields.add("[guess]");
    }
    if (frame.naming() == Frame.Naming.UNCHECKED_SYMBOLS) {
      fields.add("[unchecked symbols]");
    }
    fields.replaceAll(field -> singleSpaced(Printable.line(field)));
    return String.join("  ", fields);
  }

  /**
   * The end of the path is enough to find the file, unless its start shows that it is a library's.
   */
  private static Location shortened(Frame frame, Location location) {
    String file = location.file();
    int cut = file.length();
    for (int kept = 0; kept < FOLDERS_KEPT + 1 && cut > 0; kept++) {
      cut = Math.max(file.lastIndexOf('/', cut - 1), file.lastIndexOf('\\', cut - 1));
    }
    if (cut < SHORTEST_CUT) {
      return location;
    }
    var shorter = new Location("..." + file.substring(cut), location.line(), null);
    boolean sameRole =
        FrameRules.role(frame.toBuilder().location(shorter).build()) == FrameRules.role(frame);
    return sameRole ? shorter : location;
  }

  private static String singleSpaced(String text) {
    return text.contains("  ") ? text.replaceAll(" +", " ") : text;
  }
}
