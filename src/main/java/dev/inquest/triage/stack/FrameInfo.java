package dev.inquest.triage.stack;

import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A frame's classification by {@link FrameRules}. Equal frames share one instance. */
record FrameInfo(@Nullable String name, FrameKind kind, String identity) {
  private static final long LONGEST_FUNCTION = 1 << 20;

  private static final int RECENT_STACKS = 8;

  private record Classified(List<Frame> frames, List<FrameInfo> infos) {}

  /**
   * The stacks that this thread classified last, the latest first. The headline, signature and
   * findings each ask about the same stacks, which can be huge; a sanitizer's report has three, and
   * a comparison two reports.
   */
  private static final ThreadLocal<SoftReference<List<Classified>>> RECENT =
      ThreadLocal.withInitial(() -> new SoftReference<>(null));

  @SuppressWarnings("ReferenceEquality") // Comparing the frames would cost what this saves.
  static List<FrameInfo> of(List<Frame> frames) {
    List<Classified> recent = RECENT.get().get();
    if (recent == null) {
      recent = new ArrayList<>();
      RECENT.set(new SoftReference<>(recent));
    }
    int at = 0;
    while (at < recent.size() && recent.get(at).frames() != frames) {
      at++;
    }
    recent.addFirst(
        at < recent.size() ? recent.remove(at) : new Classified(frames, classify(frames)));
    if (recent.size() > RECENT_STACKS) {
      recent.removeLast();
    }
    return recent.getFirst().infos();
  }

  private static List<FrameInfo> classify(List<Frame> frames) {
    record Key(
        String label,
        @Nullable String module,
        @Nullable Location place,
        boolean scanned,
        @Nullable Long offset) {}
    Set<String> misnamed = misnamed(frames);
    var known = new HashMap<Key, FrameInfo>();
    var infos = new ArrayList<FrameInfo>(frames.size());
    for (Frame frame : frames) {
      boolean scanned = frame.origin() == Frame.Origin.SCAN;
      boolean trusted = !misnamed.contains(frame.label());
      var key =
          new Key(
              frame.label(),
              frame.module(),
              frame.location(),
              scanned,
              trusted ? frame.functionOffset() : frame.address());
      infos.add(
          known.computeIfAbsent(key, _ -> of(frame, trusted ? FrameRules.name(frame) : null)));
    }
    for (int at = 1; at + 1 < infos.size(); at++) {
      if (isInsideLibrary(frames, infos, at)) {
        infos.set(at, new FrameInfo(null, FrameKind.LIBRARY, infos.get(at).identity));
      }
    }
    int garbage = startOfGarbage(frames, infos);
    for (int at = garbage; at < infos.size(); at++) {
      infos.set(at, new FrameInfo(null, FrameKind.SCANNED, infos.get(at).identity));
    }
    return infos;
  }

  /**
   * An unwinder that loses its way ends with addresses that are in no module, and differ in every
   * run.
   */
  private static int startOfGarbage(List<Frame> frames, List<FrameInfo> infos) {
    int start = frames.size();
    while (start > 0
        && frames.get(start - 1).function() == null
        && frames.get(start - 1).module() == null
        && frames.get(start - 1).location() == null) {
      start--;
    }
    return start > 0
            && frames.get(start - 1).module() != null
            && infos.subList(0, start).stream().anyMatch(FrameInfo::isOwn)
        ? start
        : frames.size();
  }

  /**
   * The names that frames far apart in one module share. Those are just the nearest exports of a
   * stripped module. Empty for Rust, where the copies of a generic function share a name too.
   */
  private static Set<String> misnamed(List<Frame> frames) {
    var first = new HashMap<String, Frame>();
    var names = new HashSet<String>();
    for (Frame frame : frames) {
      String name = frame.function();
      if (name != null
          && (name.startsWith("core::")
              || name.startsWith("std::rt::")
              || name.contains("rustc_")
              || name.contains("{closure"))) {
        return Set.of();
      }
      if (name != null
          && frame.address() != null
          && frame.location() == null
          && frame.functionOffset() == null) {
        Frame other = first.computeIfAbsent(name + " " + frame.module(), _ -> frame);
        if (Math.abs(frame.address() - Objects.requireNonNull(other.address()))
            > LONGEST_FUNCTION) {
          names.add(name);
        }
      }
    }
    return names;
  }

  /**
   * True for an unnamed frame of a {@code lib*} module, printed without its folder, between two
   * frames of one known library.
   */
  private static boolean isInsideLibrary(List<Frame> frames, List<FrameInfo> infos, int at) {
    String module = frames.get(at - 1).module();
    Frame frame = frames.get(at);
    return frame.function() == null
        && infos.get(at).kind == FrameKind.OWN
        && infos.get(at - 1).kind == FrameKind.LIBRARY
        && infos.get(at + 1).kind == FrameKind.LIBRARY
        && module != null
        && module.equals(frames.get(at + 1).module())
        && frame.module() != null
        && frame.module().equals(frame.moduleName())
        && frame.module().startsWith("lib");
  }

  private static FrameInfo of(Frame frame, @Nullable String name) {
    FrameKind kind = FrameRules.kind(frame, name);
    return name == null || kind == FrameKind.MISNAMED
        ? new FrameInfo(
            null,
            kind,
            frame.label()
                + "+"
                + (frame.functionOffset() == null && frame.function() != null
                    ? frame.address()
                    : frame.functionOffset()))
        : new FrameInfo(name, kind, name);
  }

  boolean isOwn() {
    return kind.role == FrameRole.OWN;
  }
}
