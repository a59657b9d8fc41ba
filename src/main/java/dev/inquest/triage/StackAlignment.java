package dev.inquest.triage;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.triage.stack.Fold;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two stacks side by side, without their crash handling, start-up, guesses and repeats. */
public record StackAlignment(List<Row> rows) {
  private static final int MOST_FRAMES = 300;

  /** Each row weighs this much less than the one above, since all stacks of a program end alike. */
  private static final double DECAY = 0.75;

  /** A frame of either stack, or of both if {@code same}, or one of each that differ. */
  public record Row(@Nullable Frame left, @Nullable Frame right, boolean same) {}

  private record Side(List<Frame> frames, List<String> keys) {
    static Side of(Failure failure) {
      StackShape shape = StackShape.of(failure);
      var repeats =
          shape.folds().stream().filter(fold -> fold.kind() == Fold.Kind.CYCLE).iterator();
      Fold repeat = repeats.hasNext() ? repeats.next() : null;
      var side = new Side(new ArrayList<>(), new ArrayList<>());
      for (int i = 0; i < failure.frames().size() && side.keys.size() < MOST_FRAMES; i++) {
        if (repeat != null && i == repeat.from()) {
          i = repeat.to() - 1;
          repeat = repeats.hasNext() ? repeats.next() : null;
        } else if (shape.role(i) == FrameRole.OWN || shape.role(i) == FrameRole.LIBRARY) {
          Frame frame = failure.frames().get(i);
          side.frames.add(frame);
          side.keys.add(Objects.requireNonNullElse(shape.name(i), frame.label()));
        }
      }
      return side;
    }

    @Nullable Frame frame(int start, int size, int index) {
      return index < size ? frames.get(start + index) : null;
    }
  }

  public static StackAlignment of(Failure first, Failure second) {
    Side left = Side.of(first);
    Side right = Side.of(second);
    var rows = new ArrayList<Row>();
    for (AbstractDelta<String> delta :
        DiffUtils.diff(left.keys(), right.keys(), true).getDeltas()) {
      var source = delta.getSource();
      var target = delta.getTarget();
      for (int i = 0; i < Math.max(source.size(), target.size()); i++) {
        rows.add(
            new Row(
                left.frame(source.getPosition(), source.size(), i),
                right.frame(target.getPosition(), target.size(), i),
                delta.getType() == DeltaType.EQUAL));
      }
    }
    return new StackAlignment(rows);
  }

  /** From 0 to 1: the share of rows that agree, those near the top counting most. */
  public double similarity() {
    double agreed = 0;
    double all = 0;
    int depth = 0;
    for (Row row : rows) {
      if (row.same() || isNamed(row.left()) || isNamed(row.right())) {
        double weight = Math.pow(DECAY, depth++);
        all += weight;
        agreed += row.same() ? weight : 0;
      }
    }
    return all == 0 ? 0 : agreed / all;
  }

  private static boolean isNamed(@Nullable Frame frame) {
    return frame != null && frame.function() != null;
  }

  public int percentAlike() {
    return (int) Math.round(similarity() * 100);
  }
}
