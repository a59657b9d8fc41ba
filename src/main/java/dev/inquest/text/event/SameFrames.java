package dev.inquest.text.event;

import dev.inquest.model.Frame;
import java.util.List;
import java.util.Objects;

/** Recognises frames that are printed a second time. */
final class SameFrames {
  /** Keeps the search linear on a stack that repeats itself. */
  private static final int MOST_STARTS = 20;

  private static final int PAGE = 4096;

  private SameFrames() {}

  /** Addresses differ between runs, so they decide only if nothing else can. */
  static boolean same(Frame a, Frame b) {
    if (a.function() != null && b.function() != null) {
      return a.function().equals(b.function())
          && (a.location() == null
              || b.location() == null
              || Objects.equals(a.location().line(), b.location().line()));
    }
    if (a.offset() != null && b.offset() != null) {
      return a.offset().equals(b.offset());
    }
    boolean unnamed = a.function() == null && b.function() == null;
    if (a.address() == null || b.address() == null) {
      return unnamed;
    }
    // A module is loaded at the start of a page.
    return a.address().equals(b.address()) || (unnamed && (a.address() ^ b.address()) % PAGE == 0);
  }

  /** Whether {@code part} is a run of the frames of {@code whole}. */
  static boolean holds(List<Frame> whole, List<Frame> part) {
    int starts = 0;
    for (int from = 0; from + part.size() <= whole.size() && starts < MOST_STARTS; from++) {
      int matched = 0;
      while (matched < part.size() && same(whole.get(from + matched), part.get(matched))) {
        matched++;
      }
      if (matched == part.size()) {
        return true;
      }
      starts += matched > 0 ? 1 : 0;
    }
    return false;
  }
}
