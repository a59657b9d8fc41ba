package dev.inquest.triage.stack;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.text.event.CommonLines;
import java.util.List;
import java.util.Set;

/** Finds where the frames that ran after the fault end. */
final class CrashHandling {
  /** The longest chains, those of rustc's panics, are about a quarter of this. */
  private static final int DEEPEST = 200;

  /** How many unnamed or unknown frames may lie between two frames of crash handling. */
  private static final int LONGEST_GAP = 6;

  private static final Set<String> RAISES =
      Set.of(
          "raise",
          "gsignal",
          "__GI_raise",
          "__cxa_throw",
          "_CxxThrowException",
          "CxxThrowException",
          "RaiseException");

  private final List<FrameInfo> infos;
  private final boolean inCompiler;

  private final boolean assertedInLibrary;
  private final boolean faulted;

  private CrashHandling(List<FrameInfo> infos, Failure failure) {
    this.infos = infos;
    inCompiler = failure.kind() == Failure.Kind.COMPILER_CRASH;
    faulted =
        List.of("SIGSEGV", "SIGBUS", "EXCEPTION_ACCESS_VIOLATION")
            .contains(failure.details().getOrDefault(Failure.SIGNAL, ""));
    assertedInLibrary =
        failure.location() != null && FrameRules.isSharedSource(failure.location().file());
  }

  /**
   * How many frames at the top are crash handling.
   *
   * @param selfPrinted whether the program printed its own stack, which then starts in a handler
   */
  static int length(
      List<Frame> frames, List<FrameInfo> infos, Failure failure, boolean selfPrinted) {
    // A handler that names the program counter puts it above its own frames.
    if (!frames.isEmpty()
        && infos.getFirst().kind() == FrameKind.OWN
        && frames.getFirst().label().equals(failure.details().get(CommonLines.STOPPED_IN))) {
      return 0;
    }
    var search = new CrashHandling(infos, failure);
    int end = search.afterLastBoundary();
    end = search.afterHandlers(end, end == 0 && selfPrinted);
    // GCC moves each call that never returns to a cold part, and a stripped build names few of
    // those.
    boolean cold =
        selfPrinted && search.aborts(end) && end + 1 < frames.size() && isColdPart(frames.get(end));
    return search.afterReporters(cold ? end + 1 : end);
  }

  private static boolean isColdPart(Frame frame) {
    return frame.label().contains(".cold")
        && (frame.location() == null || frame.location().line() == null);
  }

  private boolean aborts(int end) {
    return end > 0 && infos.get(end - 1).kind() == FrameKind.ABORT;
  }

  private int afterLastBoundary() {
    int end = 0;
    for (int i = 0; i < Math.min(infos.size(), DEEPEST); i++) {
      end = infos.get(i).kind().isBoundary() ? i + 1 : end;
    }
    return end;
  }

  private int afterHandlers(int start, boolean selfPrinted) {
    int end = start;
    int gap = 0;
    boolean delivered = start > 0;
    boolean inHandler = selfPrinted;
    for (int i = start; i < Math.min(infos.size(), DEEPEST) && gap <= LONGEST_GAP; i++) {
      FrameInfo info = infos.get(i);
      boolean trampoline = inHandler && !delivered && isTrampoline(i);
      if (info.kind() == FrameKind.HANDLING || trampoline || (i == end && isAbortHelper(i))) {
        end = i + 1;
        gap = 0;
        delivered |= trampoline;
        inHandler = true;
      } else if ((info.kind() == FrameKind.MAYBE_HANDLER || info.kind() == FrameKind.MAYBE_REPORTER)
          && !delivered) {
        inHandler = true;
        end =
            i == 0 && selfPrinted && faulted && isUnnamedSystem(Math.min(1, infos.size() - 1))
                ? 1
                : end;
      } else if (info.name() == null || (info.isOwn() && selfPrinted && !inCompiler && end == 0)) {
        gap++;
      } else if (info.kind() != FrameKind.LIBRARY && info.kind() != FrameKind.SYSTEM) {
        break;
      }
    }
    return end;
  }

  /**
   * True for a probable signal trampoline: an unnamed libc frame with the program's own frames
   * below it, which start-up frames lack.
   */
  private boolean isTrampoline(int index) {
    return isUnnamedSystem(index) && infos.stream().skip(index).anyMatch(FrameInfo::isOwn);
  }

  private boolean isUnnamedSystem(int index) {
    return infos.get(index).kind() == FrameKind.SYSTEM && infos.get(index).name() == null;
  }

  /** The C library's own caller of {@code abort}: unnamed, or misnamed {@code err} on macOS. */
  private boolean isAbortHelper(int index) {
    return index > 0
        && infos.get(index).kind() == FrameKind.SYSTEM
        && (infos.get(index - 1).kind() == FrameKind.ABORT
            || (isUnnamedSystem(index - 1) && isUnnamedSystem(index) && isTrampoline(index)));
  }

  private int afterReporters(int start) {
    boolean aborts = aborts(start);
    boolean aborted =
        aborts
            || (start == 0
                ? !faulted
                : RAISES.contains(String.valueOf(infos.get(start - 1).name())));
    int end = start;
    for (int i = start; aborted && i + 1 < infos.size() && i <= end + 1; i++) {
      if (infos.get(i).kind() == FrameKind.MAYBE_REPORTER) {
        end = i + 1;
      } else if (i == 0
          || infos.get(i).kind() == FrameKind.OWN
          || infos.get(i).kind() == FrameKind.SHARED) {
        break;
      }
    }
    // Compilers abort and assert through small functions that release builds leave unnamed.
    boolean hiddenReporter =
        inCompiler
            && (aborts || (start > 0 && assertedInLibrary))
            && end + 1 < infos.size()
            && infos.get(end).name() == null
            && infos.get(end + 1).name() != null
            && infos.get(end + 1).isOwn();
    return hiddenReporter ? end + 1 : end;
  }
}
