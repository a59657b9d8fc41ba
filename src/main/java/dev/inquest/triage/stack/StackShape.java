package dev.inquest.triage.stack;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The roles of a stack's frames, the one to blame, and those that can be folded away. */
public final class StackShape {
  private static final int FEWEST_LIBRARY_FRAMES_FOLDED = 4;
  private static final int TRAIL_LENGTH = 12;
  private static final int DEEPEST_INLINING = 16;
  private static final Set<FrameRole> FOLDED_ROLES = Set.of(FrameRole.LIBRARY, FrameRole.START_UP);

  /** LLVM and rustc print at most this many frames. */
  private static final int PRINTED_FRAMES = 256;

  /** A function that is on the stack this often counts as recursive. */
  private static final int RECURSIVE_CALLS = 3;

  /** The least depth of a runaway recursion, in a whole stack and in one whose end is missing. */
  private static final int RUNAWAY_DEPTH = 1000;

  private static final int RUNAWAY_DEPTH_IF_CUT = 24;

  private static final Pattern MAY_BE_OVERFLOW =
      Pattern.compile("(?i)stack.overflow|overflowed|SIGSEGV|SIGBUS|segmentation|BAD_ACCESS");

  private final List<Frame> frames;
  private final List<FrameInfo> infos;
  private final int handling;
  private final boolean inCompiler;
  private final boolean mayOverflow;

  private StackShape(List<Frame> frames, Failure failure, boolean crashed) {
    Failure.Kind kind = failure.kind();
    this.frames = frames;
    this.infos = FrameInfo.of(frames);
    this.inCompiler = kind == Failure.Kind.COMPILER_CRASH;
    boolean selfPrinted =
        kind == Failure.Kind.COMPILER_CRASH
            || (kind == Failure.Kind.CRASH
                && !frames.isEmpty()
                && frames.getFirst().returnAddress());
    String message = failure.message();
    this.mayOverflow =
        failure.location() == null && (message == null || MAY_BE_OVERFLOW.matcher(message).find());
    this.handling = CrashHandling.length(frames, infos, failure, crashed && selfPrinted);
  }

  /** Of the stack that crashed, which may be empty. */
  public static StackShape of(Failure failure) {
    return new StackShape(failure.frames(), failure, true);
  }

  public static StackShape of(Failure failure, int stack) {
    return new StackShape(failure.stacks().get(stack).frames(), failure, stack == 0);
  }

  public FrameRole role(int index) {
    FrameRole role = infos.get(index).kind().role;
    if (index < handling && role != FrameRole.SCANNED) {
      return FrameRole.HANDLING;
    }
    return role == FrameRole.HANDLING ? FrameRole.LIBRARY : role;
  }

  /** The function of a frame, spelled alike for every build; null if it is unnamed or a guess. */
  public @Nullable String name(int index) {
    return role(index) == FrameRole.SCANNED ? null : infos.get(index).name();
  }

  /** The first frame of own logic; failing that, the first of a library other than the system's. */
  public @Nullable Integer blame() {
    Integer site = site();
    if (site != null && mayOverflow && isRunawayRecursion()) {
      site = inRecursion(site);
    }
    if (site == null || infos.get(site).kind() != FrameKind.MISNAMED) {
      return site;
    }
    for (int i = site; i < infos.size() && infos.get(i).kind() != FrameKind.DISPATCH; i++) {
      if (infos.get(i).isOwn() && name(i) != null) {
        return "main".equals(name(i)) || "start".equals(name(i)) ? null : i;
      }
    }
    return null;
  }

  /** Whichever function happens to be running when the stack is used up is not at fault. */
  private int inRecursion(int site) {
    var counts = new HashMap<String, Integer>();
    int end = Math.min(infos.size(), site + PRINTED_FRAMES);
    infos.subList(site, end).forEach(info -> counts.merge(info.identity(), 1, Integer::sum));
    return IntStream.range(site, end)
        .filter(
            i ->
                infos.get(i).isOwn()
                    && counts.getOrDefault(infos.get(i).identity(), 0) >= RECURSIVE_CALLS)
        .findFirst()
        .orElse(site);
  }

  /** Where it failed, whether or not that frame has a name of its own. */
  private @Nullable Integer site() {
    Integer library = null;
    for (int i = handling; i < infos.size() && !isTailOfCutStack(i); i++) {
      // With no own frame above it, the pass manager or query engine itself failed.
      if (isBareAddress(i)) {
        continue;
      }
      if (role(i) == FrameRole.OWN || infos.get(i).kind() == FrameKind.DISPATCH) {
        return i;
      }
      if (library == null && (infos.get(i).kind() == FrameKind.LIBRARY || infos.get(i).isOwn())) {
        library = i;
      }
    }
    return library == null || isStillPrinting() ? null : library;
  }

  /** True if the text ends inside Rust's backtrace printer, before any frame of the crash. */
  private boolean isStillPrinting() {
    return handling > 0
        && infos.get(handling - 1).kind() == FrameKind.HANDLING
        && infos.subList(0, handling).stream().noneMatch(info -> info.kind().isBoundary())
        && infos.stream().noneMatch(info -> info.kind() == FrameKind.START_UP);
  }

  /**
   * True if only the end of a compiler's stack was pasted, so that {@code main} is its first own
   * frame.
   */
  private boolean isTailOfCutStack(int index) {
    boolean belowStartUp =
        index > 0 && index == infos.size() - 1 && infos.get(index - 1).kind() == FrameKind.START_UP;
    return inCompiler && handling == 0 && (belowStartUp || "main".equals(infos.get(index).name()));
  }

  /** A call through a bad pointer leaves a frame that is in no module. Its caller is at fault. */
  private boolean isBareAddress(int index) {
    return index == handling
        && index + 1 < infos.size()
        && frames.get(index).function() == null
        && frames.get(index).module() == null
        && (frames.get(index + 1).module() != null || frames.get(index + 1).function() != null)
        && (infos.get(index + 1).isOwn() || infos.get(index + 1).kind() == FrameKind.LIBRARY);
  }

  /** Whether the program gave up by itself, through an assertion, a panic or {@code abort}. */
  public boolean aborted() {
    return infos.subList(0, handling).stream().anyMatch(info -> info.kind() == FrameKind.ABORT);
  }

  /**
   * The program's own frames, from the crash site down to the pass manager or the start of the
   * thread.
   */
  public List<TrailFrame> trail() {
    Integer blame = site();
    var trail = new ArrayList<TrailFrame>();
    if (blame == null) {
      return trail;
    }
    for (int i = handling; i < infos.size() && trail.size() < TRAIL_LENGTH; i++) {
      FrameInfo info = infos.get(i);
      if (info.kind() == FrameKind.DISPATCH && !trail.isEmpty()) {
        break;
      }
      if (i == blame || (i > blame && info.isOwn())) {
        trail.add(new TrailFrame(frames.get(i), info.name(), info.kind() == FrameKind.SHARED));
      }
    }
    return trail;
  }

  public List<Cycle> cycles() {
    return Cycle.find(infos, handling);
  }

  /** The functions that call themselves, directly or not, near the top of the stack. */
  public SortedSet<String> recursion() {
    var counts = new HashMap<String, Integer>();
    var repeated = new TreeSet<String>();
    for (int i = handling; i < Math.min(infos.size(), PRINTED_FRAMES); i++) {
      String name = name(i);
      if (name != null
          && infos.get(i).isOwn()
          && counts.merge(name, 1, Integer::sum) >= RECURSIVE_CALLS) {
        repeated.add(name);
      }
    }
    return repeated;
  }

  /** True for a runaway recursion: a few functions fill a stack that is truncated or very deep. */
  public boolean isRunawayRecursion() {
    int depth = infos.size() - handling;
    boolean cutShort =
        infos.stream()
            .noneMatch(info -> info.kind() == FrameKind.START_UP || "main".equals(info.name()));
    if (depth < (cutShort ? RUNAWAY_DEPTH_IF_CUT : RUNAWAY_DEPTH)) {
      return false;
    }
    // Either one cycle fills three quarters of it, or most of its top frames are repeats.
    if (cycles().stream().anyMatch(cycle -> (cycle.end() - cycle.start()) * 4L >= depth * 3L)) {
      return true;
    }
    List<FrameInfo> top = infos.subList(handling, Math.min(infos.size(), PRINTED_FRAMES));
    long distinct = top.stream().map(FrameInfo::identity).distinct().count();
    return top.size() >= 200 && distinct > 1 && distinct * 5 <= top.size();
  }

  /** In order, and not overlapping. The blamed frame is in none. */
  public List<Fold> folds() {
    var folds = new ArrayList<Fold>();
    if (handling >= 2) {
      folds.add(fold(Fold.Kind.HANDLING, 0, handling, "frames of crash handling"));
    }
    Integer blame = blame();
    int at = handling;
    for (Cycle cycle : cycles()) {
      foldRuns(at, cycle.start(), blame, folds);
      String label =
          String.format(
              Locale.ROOT,
              "frames: the %s above, %,d more times",
              cycle.period() == 1 ? "one" : cycle.period(),
              cycle.turns() - 1);
      folds.add(fold(Fold.Kind.CYCLE, cycle.start() + cycle.period(), cycle.end(), label));
      at = cycle.end();
    }
    foldRuns(at, infos.size(), blame, folds);
    return folds;
  }

  private void foldRuns(int from, int to, @Nullable Integer blame, List<Fold> folds) {
    for (int at = from; at < to; at++) {
      int start = at;
      boolean starts = false;
      while (at < to && isFoldable(at) && (blame == null || at != blame)) {
        starts |= role(at++) == FrameRole.START_UP;
      }
      if (starts && at == infos.size() && at - start >= 2) {
        boolean dispatches =
            infos.subList(start, at).stream().anyMatch(info -> info.kind() == FrameKind.DISPATCH);
        folds.add(
            fold(
                Fold.Kind.START_UP,
                start,
                at,
                dispatches ? "frames of dispatch and start-up" : "frames of start-up"));
      } else if (at - start >= FEWEST_LIBRARY_FRAMES_FOLDED) {
        folds.add(fold(Fold.Kind.LIBRARY, start, at, "frames of libraries and dispatch"));
      }
    }
  }

  /** An inlined frame goes with the one that it is inlined into. */
  private boolean isFoldable(int index) {
    int host = index;
    while (host + 1 < Math.min(infos.size(), index + DEEPEST_INLINING)
        && frames.get(host).inlined()) {
      host++;
    }
    return FOLDED_ROLES.contains(role(index))
        || infos.get(host).kind() == FrameKind.DISPATCH
        || (role(host) == FrameRole.START_UP && role(index) != FrameRole.OWN);
  }

  private static Fold fold(Fold.Kind kind, int from, int to, String what) {
    return new Fold(kind, from, to, String.format(Locale.ROOT, "%,d %s", to - from, what));
  }
}
