package dev.inquest.ui.dumps;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.StackGroup;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import dev.inquest.ui.shell.NameStyle;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One line of the Threads pane: all threads with one stack.
 *
 * @param innermost the first frame that is not crash handling
 * @param own the index of the stack's first frame of the program's own logic, else 0
 */
record ThreadRow(
    StackGroup group, String title, String innermost, String ownFrame, int own, int depth) {
  private static final int TITLES_SHOWN = 6;

  static List<ThreadRow> of(Failure failure, NameStyle names) {
    return StackGroup.of(failure).stream().map(group -> of(failure, group, names)).toList();
  }

  private static ThreadRow of(Failure failure, StackGroup group, NameStyle names) {
    List<Frame> frames = failure.stacks().get(group.first()).frames();
    String title = title(failure, group);
    if (frames.isEmpty()) {
      return new ThreadRow(group, title, "no registers", "", 0, 0);
    }
    StackShape shape = StackShape.of(failure, group.first());
    Integer own = shape.blame();
    int innermost = 0;
    while (innermost < frames.size() - 1 && shape.role(innermost) == FrameRole.HANDLING) {
      innermost++;
    }
    return new ThreadRow(
        group,
        title,
        names.spell(frames.get(innermost)),
        own == null ? "" : names.spell(frames.get(own)),
        Objects.requireNonNullElse(own, 0),
        frames.size());
  }

  private static String title(Failure failure, StackGroup group) {
    int count = group.stacks().size();
    String titles =
        group.stacks().stream()
            .limit(TITLES_SHOWN)
            .map(failure.stacks()::get)
            .map(CallStack::title)
            .map(title -> count > 1 ? title.replaceFirst("(?i)^thread ", "") : title)
            .collect(Collectors.joining(", "));
    if (count > 1) {
      return count + " threads: " + titles + (count > TITLES_SHOWN ? ", …" : "");
    }
    boolean crashed = group.first() == 0 && failure.details().containsKey(Failure.SIGNAL);
    return crashed ? titles + ", crashed" : titles;
  }
}
