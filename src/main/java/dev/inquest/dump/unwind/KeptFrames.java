package dev.inquest.dump.unwind;

import dev.inquest.model.Frame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Both ends of a stack. What lies between them in a very deep one is recursion, and is counted. */
final class KeptFrames {
  private static final int INNERMOST = 2048;
  private static final int OUTERMOST = 256;

  private final List<WalkedFrame> inner = new ArrayList<>();
  private final ArrayDeque<WalkedFrame> outer = new ArrayDeque<>();
  private int leftOut;

  void add(WalkedFrame frame) {
    if (inner.size() < INNERMOST) {
      inner.add(frame);
      return;
    }
    outer.add(frame);
    if (outer.size() > OUTERMOST) {
      outer.remove();
      leftOut++;
    }
  }

  List<WalkedFrame> list() {
    var frames = new ArrayList<>(inner);
    if (leftOut > 0) {
      frames.add(new WalkedFrame(Frame.gap(leftOut), null));
    }
    frames.addAll(outer);
    return frames;
  }
}
