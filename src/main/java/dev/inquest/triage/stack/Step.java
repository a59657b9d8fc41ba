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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A frame as the rules see it. Frames that are alike share one step. */
record Step(@Nullable String name, FrameKind kind, String identity) {
  private static final long LONGEST_FUNCTION = 1 << 20;

  private record Known(List<Frame> frames, List<Step> steps) {}

  /**
   * A headline, a signature and a report each ask about the same stack, which can be huge; a
   * comparison asks about two. The latest comes first.
   */
  private static volatile SoftReference<List<Known>> recent = new SoftReference<>(null);

  @SuppressWarnings("ReferenceEquality") // Comparing the frames would cost what this saves.
  static List<Step> of(List<Frame> frames) {
    List<Known> before = Objects.requireNonNullElse(recent.get(), List.of());
    Known known =
        before.stream()
            .filter(each -> each.frames() == frames)
            .findFirst()
            .orElseGet(() -> new Known(frames, classify(frames)));
    Stream<Known> others = before.stream().filter(each -> each != known);
    recent = new SoftReference<>(Stream.concat(Stream.of(known), others).limit(2).toList());
    return known.steps();
  }

  private static List<Step> classify(List<Frame> frames) {
    record Key(
        String label,
        @Nullable String module,
        @Nullable Location place,
        boolean scanned,
        @Nullable Long offset) {}
    Set<String> misnamed = misnamed(frames);
    var known = new HashMap<Key, Step>();
    var steps = new ArrayList<Step>(frames.size());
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
      steps.add(
          known.computeIfAbsent(key, _ -> of(frame, trusted ? FrameRules.name(frame) : null)));
    }
    for (int at = 1; at + 1 < steps.size(); at++) {
      if (isInsideLibrary(frames, steps, at)) {
        steps.set(at, new Step(null, FrameKind.LIBRARY, steps.get(at).identity));
      }
    }
    return steps;
  }

  /**
   * The names that frames far apart in one module share, which a stripped module's few exports are.
   * Rust's many copies of a generic function share a name too.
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

  /** A nameless frame between two of one library is its helper, if no folder says otherwise. */
  private static boolean isInsideLibrary(List<Frame> frames, List<Step> steps, int at) {
    String module = frames.get(at - 1).module();
    Frame frame = frames.get(at);
    return frame.function() == null
        && steps.get(at).kind == FrameKind.OWN
        && steps.get(at - 1).kind == FrameKind.LIBRARY
        && steps.get(at + 1).kind == FrameKind.LIBRARY
        && module != null
        && module.equals(frames.get(at + 1).module())
        && frame.module() != null
        && frame.module().equals(frame.moduleName())
        && frame.module().startsWith("lib");
  }

  private static Step of(Frame frame, @Nullable String name) {
    FrameKind kind = FrameRules.kind(frame, name);
    return name == null || kind == FrameKind.MISNAMED
        ? new Step(
            null,
            kind,
            frame.label()
                + "+"
                + (frame.functionOffset() == null && frame.function() != null
                    ? frame.address()
                    : frame.functionOffset()))
        : new Step(name, kind, name);
  }

  boolean isOwn() {
    return kind.role == FrameRole.OWN;
  }
}
