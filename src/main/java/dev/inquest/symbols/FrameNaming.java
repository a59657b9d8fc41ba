package dev.inquest.symbols;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.ModuleStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a failure's frames their functions, inlined calls and lines. It can be repeated with other
 * symbols.
 */
public final class FrameNaming {
  /** {@code modules} are those that were searched for. */
  public record Result(Failure failure, List<ModuleStatus> modules) {}

  /** A frame as it was reported, and its current frames, inlined calls included. */
  private record Slot(Frame reported, List<Frame> current, @Nullable LoadedModule module) {}

  private final Failure failure;
  private final SymbolFinder finder;
  private final Map<String, LoadedModule> byPath = new HashMap<>();

  private FrameNaming(Failure failure, SymbolFinder finder) {
    this.failure = failure;
    this.finder = finder;
    failure.modules().forEach(module -> byPath.putIfAbsent(module.path(), module));
  }

  public static Result of(Failure failure, SymbolFinder finder) {
    return new FrameNaming(failure, finder).run();
  }

  /** True if symbols could add a name or a line to the frame, or already did. */
  private static boolean canName(Frame frame) {
    return frame.reported() != null
        || ((frame.function() == null || frame.location() == null)
            && !frame.inlined()
            && (frame.address() != null || frame.offset() != null));
  }

  /** The failure without the names that came from unchecked files. */
  public static Failure withoutUnchecked(Failure failure) {
    var stacks = new ArrayList<CallStack>();
    for (CallStack stack : failure.stacks()) {
      var frames = new ArrayList<Frame>();
      for (Frame frame : stack.frames()) {
        if (frame.naming() != Frame.Naming.UNCHECKED_SYMBOLS || frame.reported() == null) {
          frames.add(frame);
        } else if (!frame.inlined()) {
          frames.add(frame.reported());
        }
      }
      stacks.add(stack.withFrames(frames));
    }
    return failure.toBuilder().stacks(stacks).blame(null).build();
  }

  private Result run() {
    List<List<Slot>> stacks = failure.stacks().stream().map(this::slots).toList();
    var namers = new LinkedHashMap<LoadedModule, ModuleNamer>();
    for (ModuleFrames frames : byModule(stacks)) {
      if (frames.lacksNames() || finder.hasUserPlaces()) {
        namers.put(frames.module(), new ModuleNamer(frames, finder.find(frames)));
      }
    }
    var named = new ArrayList<CallStack>();
    for (int i = 0; i < stacks.size(); i++) {
      var frames = new ArrayList<Frame>();
      for (Slot slot : stacks.get(i)) {
        finder.locations.progress.checkCancelled();
        ModuleNamer namer = slot.module == null ? null : namers.get(slot.module);
        frames.addAll(namer == null ? slot.current : namer.name(slot.reported, slot.current));
      }
      named.add(failure.stacks().get(i).withFrames(frames));
    }
    return new Result(
        named.equals(failure.stacks())
            ? failure
            : failure.toBuilder().stacks(named).blame(null).build(),
        namers.values().stream()
            .filter(ModuleNamer::isWorthListing)
            .map(ModuleNamer::status)
            .toList());
  }

  private List<Slot> slots(CallStack stack) {
    var slots = new ArrayList<Slot>();
    var group = new ArrayList<Frame>();
    for (Frame frame : stack.frames()) {
      group.add(frame);
      if (!frame.inlined()) {
        Frame reported = frame.reported() != null ? frame.reported() : frame;
        // A report with inlined frames was already symbolized, so it is left alone.
        boolean wanted = canName(frame) && (group.size() == 1 || frame.reported() != null);
        slots.add(new Slot(reported, List.copyOf(group), wanted ? moduleOf(reported) : null));
        group.clear();
      }
    }
    if (!group.isEmpty()) {
      slots.add(new Slot(group.getLast(), group, null));
    }
    return slots;
  }

  private List<ModuleFrames> byModule(List<List<Slot>> stacks) {
    var frames = new LinkedHashMap<LoadedModule, List<Frame>>();
    var innermost = new HashSet<Frame>();
    for (List<Slot> stack : stacks) {
      stack.stream().findFirst().ifPresent(slot -> innermost.add(slot.reported));
      for (Slot slot : stack) {
        if (slot.module != null) {
          frames.computeIfAbsent(slot.module, _ -> new ArrayList<>()).add(slot.reported);
        }
      }
    }
    String program = failure.command() == null ? "" : failure.command().program();
    return frames.entrySet().stream()
        .map(entry -> new ModuleFrames(entry.getKey(), entry.getValue(), innermost, program))
        .toList();
  }

  private @Nullable LoadedModule moduleOf(Frame frame) {
    String path = frame.module();
    if (path != null && byPath.containsKey(path)) {
      return byPath.get(path);
    }
    for (LoadedModule module : failure.modules()) {
      if (frame.address() != null && module.holds(frame.address())) {
        return module;
      }
    }
    if (path == null) {
      return null;
    }
    return byPath.computeIfAbsent(
        path,
        _ ->
            failure.modules().stream()
                .filter(module -> module.name().equalsIgnoreCase(path))
                .findFirst()
                .orElse(new LoadedModule(path, null, null, null, null, null)));
  }
}
