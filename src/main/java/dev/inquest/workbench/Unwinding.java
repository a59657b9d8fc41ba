package dev.inquest.workbench;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.Dump;
import dev.inquest.dump.DumpedProcess;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.SymbolFinder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Walks the stacks of a case's dumps with the symbols that are now at hand. */
final class Unwinding {
  private Unwinding() {}

  static Case again(Case subject, SymbolFinder finder, Progress progress) {
    var failures = new ArrayList<>(subject.analysis().failures());
    for (Input input : subject.inputs()) {
      for (int i = 0; input.kind() == Input.Kind.DUMP && i < failures.size(); i++) {
        Failure failure = failures.get(i);
        if (input.path() != null
            && failure.span() != null
            && failure.span().input().equals(input.name())) {
          failures.set(i, unwound(failure, Path.of(input.path()), finder, progress));
        }
      }
    }
    return subject.withAnalysis(subject.analysis().withFailures(failures));
  }

  private static Failure unwound(
      Failure before, Path file, SymbolFinder finder, Progress progress) {
    List<CallStack> fresh;
    Failure failure;
    try {
      DumpedProcess process = Dump.of(Bytes.map(file)).with(finder, progress);
      fresh = process.stacks();
      // The program may have crashed again since, and written over this dump.
      if (!before.stacks().isEmpty() && !sameThreads(fresh, before.stacks())) {
        return before;
      }
      failure = process.explained(before);
    } catch (IOException | UserError e) {
      // The dump has been moved or overwritten since; the stacks that it gave still stand.
      return before;
    }
    if (failure.stacks().isEmpty()) {
      return failure.toBuilder().stacks(fresh).build();
    }
    var byTitle = new HashMap<String, CallStack>();
    fresh.forEach(stack -> byTitle.putIfAbsent(stack.title(), stack));
    var stacks = new ArrayList<CallStack>();
    for (CallStack old : failure.stacks()) {
      CallStack again = byTitle.getOrDefault(old.title(), old);
      stacks.add(
          improves(again, old)
              ? again
              : again.waiting() != null ? old.withWaiting(again.waiting()) : old);
    }
    return failure.toBuilder().stacks(stacks).blame(null).build();
  }

  private static boolean sameThreads(List<CallStack> fresh, List<CallStack> old) {
    return fresh.stream().anyMatch(stack -> stack.registers().equals(old.getFirst().registers()));
  }

  /** A new walk replaces the old one only if it is no worse: the old symbols may be gone by now. */
  private static boolean improves(CallStack fresh, CallStack old) {
    return fresh.registers().equals(old.registers())
        && !walk(fresh).equals(walk(old))
        && byTable(fresh) >= byTable(old);
  }

  private static List<String> walk(CallStack stack) {
    return stack.frames().stream()
        .filter(frame -> !frame.inlined())
        .map(frame -> frame.address() + " " + frame.origin())
        .toList();
  }

  private static long byTable(CallStack stack) {
    return stack.frames().stream()
        .filter(frame -> !frame.inlined() && frame.origin() == Frame.Origin.UNWIND_TABLE)
        .count();
  }
}
