package dev.inquest.symbols;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Case;
import dev.inquest.model.Frame;
import java.util.List;

/** Stacks in a form that is short to compare. */
public final class Stacks {
  private Stacks() {}

  public static List<Frame> frames(Case subject) {
    return subject.analysis().failures().getFirst().frames();
  }

  /** "total shop.cpp:26", "run_shop" or "?". */
  public static List<String> brief(Case subject) {
    return frames(subject).stream().map(Stacks::brief).toList();
  }

  private static String brief(Frame frame) {
    if (frame.function() == null) {
      return "?";
    }
    String name = Demangler.parts(frame.function()).name().name();
    return frame.location() == null ? name : name + " " + frame.location().brief();
  }
}
