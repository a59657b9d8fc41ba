package dev.inquest.triage.stack;

import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A frame as the rules see it. Frames that are alike share one step. */
record Step(@Nullable String name, FrameKind kind, String identity) {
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
    record Key(String label, @Nullable String module, @Nullable Location place, boolean scanned) {}
    var known = new HashMap<Key, Step>();
    var steps = new ArrayList<Step>(frames.size());
    for (Frame frame : frames) {
      boolean scanned = frame.origin() == Frame.Origin.SCAN;
      var key = new Key(frame.label(), frame.module(), frame.location(), scanned);
      steps.add(known.computeIfAbsent(key, _ -> of(frame)));
    }
    return steps;
  }

  private static Step of(Frame frame) {
    String name = FrameRules.name(frame);
    FrameKind kind = FrameRules.kind(frame, name);
    return name == null || kind == FrameKind.MISNAMED
        ? new Step(null, kind, frame.label() + "+" + frame.functionOffset())
        : new Step(name, kind, name);
  }

  boolean isOwn() {
    return kind.role == FrameRole.OWN;
  }
}
