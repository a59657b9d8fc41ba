package dev.inquest.ui.dumps;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.StackGroup;
import dev.inquest.triage.diagnosis.ThreadStates;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import dev.inquest.ui.shell.NameStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * One line of the Threads pane: all threads with one stack.
 *
 * @param innermost the first frame that is not crash handling
 * @param own the index of the stack's first frame of the program's own logic, else 0
 */
record ThreadRow(
    StackGroup group,
    String title,
    String doing,
    String innermost,
    String ownFrame,
    int own,
    int depth) {
  private static final int TITLES_SHOWN = 6;

  static List<ThreadRow> of(Failure failure, NameStyle names) {
    var threads = new ThreadStates(failure);
    // The threads that the first one waits for come next, in that order.
    var chain = new ArrayList<Integer>();
    for (int stack = 0; stack >= 0 && !chain.contains(stack); stack = threads.holder(stack)) {
      chain.add(stack);
    }
    return StackGroup.of(failure).stream()
        .sorted(
            Comparator.comparingInt(
                group -> Math.floorMod(chain.indexOf(group.first()), chain.size() + 1)))
        .map(group -> of(failure, group, doing(failure, threads, group.first()), names))
        .toList();
  }

  private static String doing(Failure failure, ThreadStates threads, int stack) {
    return stack == 0
            && failure.kind() != Failure.Kind.HANG
            && failure.details().containsKey(Failure.SIGNAL)
        ? "Crashed"
        : StringUtils.capitalize(threads.doing(stack));
  }

  private static ThreadRow of(Failure failure, StackGroup group, String doing, NameStyle names) {
    List<Frame> frames = failure.stacks().get(group.first()).frames();
    String title = title(failure, group);
    if (frames.isEmpty()) {
      return new ThreadRow(group, title, doing, "no registers", "", 0, 0);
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
        doing,
        names.spell(frames.get(innermost)),
        own == null ? "" : names.spell(frames.get(own)),
        Objects.requireNonNullElse(own, 0),
        failure.stacks().get(group.first()).depth());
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
    return count == 1
        ? titles
        : count + " threads: " + titles + (count > TITLES_SHOWN ? ", …" : "");
  }
}
