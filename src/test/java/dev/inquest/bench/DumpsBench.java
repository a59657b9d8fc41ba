package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.debugger.Debugger;
import dev.inquest.dump.Causes;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import dev.inquest.workbench.Inspection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Every stack of a core, and the variables of its frames. */
final class DumpsBench {
  private static final String PROGRAM =
      """
      #include <pthread.h>
      #include <stdlib.h>
      #include <string.h>
      #include <unistd.h>
      static pthread_barrier_t ready;
      __attribute__((noinline)) long descend(long depth) {
        if (depth == 0) { pthread_barrier_wait(&ready); return pause(); }
        volatile long result = descend(depth - 1);
        return result + depth;
      }
      static void *work(void *depth) { return (void *)descend((long)depth); }
      int main(int argc, char **argv) {
        long threads = atol(argv[1]), size = atol(argv[2]) << 20;
        pthread_attr_t small;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 1 << 17);
        pthread_barrier_init(&ready, 0, threads + 1);
        for (long i = 0; i < threads; i++) { pthread_t t; pthread_create(&t, &small, work, (void *)(i % 20)); }
        char *volatile heap = memset(malloc(size), 1, size);
        pthread_barrier_wait(&ready);
        sleep(1);
        abort();
      }
      """;

  private DumpsBench() {}

  static void run(Bench bench) throws Exception {
    Path gdb = RealTools.need("gdb");
    Path small = core(bench, 4, 1);
    Path large = core(bench, 400, 4200);
    bench.peerTable("Dumps");
    for (Path core : new Path[] {small, large}) {
      bench.compare(
          String.format(
              "`analyze`, %,d MB core, %d threads, 256 MiB heap",
              Files.size(core) / 1_000_000, core.equals(small) ? 5 : 401),
          () -> {
            ProcessBuilder command = bench.inquest("analyze", core, "--format", "json");
            command.environment().put("INQUEST_JAVA_OPTIONS", "-Xmx256m");
            return bench.time(command);
          },
          "`gdb -batch`",
          () ->
              bench.time(
                  bench.command(
                      gdb, "-nx", "-batch", "-ex", "thread apply all bt", "threads", core)));
    }
    bench.table("Variables", "First frame", "Slowest other frame");
    for (Debugger debugger : Debugger.installed()) {
      variables(bench, debugger);
    }
  }

  /** Of every frame of the program's own, in every thread. */
  private static void variables(Bench bench, Debugger debugger) {
    Case subject = DumpFixtures.open(bench.home(), Causes.core(Causes.Build.LIBCXX, "three-locks"));
    Failure failure = subject.analysis().failures().getFirst();
    var millis = new ArrayList<Long>();
    try (var inspection =
        Inspection.open(
            DumpFixtures.workspace(bench.home()), subject, failure, () -> List.of(debugger))) {
      for (int stack = 0; stack < failure.stacks().size(); stack++) {
        StackShape shape = StackShape.of(failure, stack);
        for (int frame = 0; frame < failure.stacks().get(stack).frames().size(); frame++) {
          if (shape.role(frame) == FrameRole.OWN) {
            long start = System.nanoTime();
            var _ = inspection.variables(stack, frame, Progress.NONE);
            millis.add((System.nanoTime() - start) / 1_000_000);
          }
        }
      }
    }
    bench.row(
        debugger.name() + ", " + millis.size() + " frames",
        millis.removeFirst() + " ms",
        Collections.max(millis) + " ms");
  }

  static Path core(Bench bench, int threads, int megabytes) throws Exception {
    Path gcc = RealTools.need("gcc");
    Path gdb = RealTools.need("gdb");
    Path source = bench.input("threads.c", file -> Files.writeString(file, PROGRAM));
    Path program =
        bench.input(
            "threads",
            file ->
                RealTools.run(bench.scratch(), gcc, "-O2", "-g", "-pthread", source, "-o", file));
    return bench.input(
        "core-" + threads,
        file ->
            RealTools.run(
                bench.scratch(),
                gdb,
                "-nx",
                "-batch",
                "-ex",
                "run",
                "-ex",
                "gcore " + file,
                "--args",
                program,
                threads,
                megabytes));
  }
}
