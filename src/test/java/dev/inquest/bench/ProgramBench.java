package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.dump.Causes;
import dev.inquest.model.Failure;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Session;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TreeView;

/** From a C++ program that crashes or hangs, or from its core, to the diagnosis; beside gdb. */
final class ProgramBench {
  private ProgramBench() {}

  static void run(Bench bench) throws Exception {
    Path gdb = RealTools.need("gdb");
    Path program = Causes.program(Causes.Build.GCC);
    Path crash = Causes.core(Causes.Build.GCC, "null-field");
    Path deadlock = Causes.core(Causes.Build.GCC, "three-locks");
    Clients.table(bench, "Programs");
    Clients.compare(
        bench,
        "Diagnose a core: a null pointer",
        () -> bench.time(bench.inquest("analyze", crash)),
        window -> diagnose(window, crash, Failure.Kind.CRASH),
        "gdb's `bt`",
        () -> bench.time(bench.command(gdb, "-nx", "-batch", "-ex", "bt", program, crash)));
    Clients.compare(
        bench,
        "The same, with variables",
        () -> bench.time(bench.inquest("analyze", "--variables", crash)),
        window -> {
          diagnose(window, crash, Failure.Kind.CRASH);
          window.run("read-variables");
          window.await(
              () ->
                  WindowDriver.find("#variables") instanceof TreeView<?> tree
                      && !tree.getRoot().isLeaf());
        },
        "gdb's `bt full`",
        () -> bench.time(bench.command(gdb, "-nx", "-batch", "-ex", "bt full", program, crash)));
    Clients.compare(
        bench,
        "Diagnose a core: a deadlock of three threads",
        () -> bench.time(bench.inquest("analyze", deadlock)),
        window -> diagnose(window, deadlock, Failure.Kind.HANG),
        "gdb's `thread apply all bt`",
        () ->
            bench.time(
                bench.command(
                    gdb, "-nx", "-batch", "-ex", "thread apply all bt", program, deadlock)));
    Clients.compare(
        bench,
        "Run a program to its crash",
        () -> bench.time(bench.inquest("run", "--", program, "null-field")),
        window -> {
          window.run(Action.RUN_PROGRAM);
          window.fill("#run-command", WindowDriver.line(List.of(program, "null-field")));
          window.confirm();
          window.await(() -> window.shell.session().view().hasFailure());
        },
        "gdb's `run` and `bt`",
        () ->
            bench.time(
                bench.command(
                    gdb, "-nx", "-batch", "-ex", "run null-field", "-ex", "bt", program)));
  }

  private static void diagnose(WindowDriver window, Path core, Failure.Kind kind) {
    window.open(core);
    Session session = window.shell.session();
    window.await(() -> session.view().hasFailure() && session.view().failure().kind() == kind);
  }
}
