package dev.inquest.workbench;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.Dump;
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
      Failure failure, Path file, SymbolFinder finder, Progress progress) {
    List<CallStack> fresh;
    try {
      fresh = Dump.of(Bytes.map(file)).stacks(finder, progress);
    } catch (IOException | UserError e) {
      // The dump has been moved or overwritten since; the stacks that it gave still stand.
      return failure;
    }
    if (failure.stacks().isEmpty()) {
      return failure.toBuilder().stacks(fresh).build();
    }
    var stacks = new ArrayList<>(failure.stacks());
    for (int i = 0; i < Math.min(stacks.size(), fresh.size()); i++) {
      if (improves(fresh.get(i), stacks.get(i))) {
        stacks.set(i, fresh.get(i));
      }
    }
    return failure.toBuilder().stacks(stacks).blame(null).build();
  }

  /** The symbols of an earlier walk may be gone by now, and what they gave must not be lost. */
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
