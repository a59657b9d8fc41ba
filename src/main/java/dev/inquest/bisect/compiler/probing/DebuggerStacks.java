package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.debugger.Watch;
import dev.inquest.debugger.Watched;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolCache;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gets the stack of a compiler that hangs or dies without printing one, from the user's debugger.
 */
public record DebuggerStacks(Prober prober, SymbolCache symbols) {
  private static final Duration TO_WRITE_A_DUMP = Duration.ofSeconds(20);

  private record Taken(@Nullable Failure failure) {}

  /** {@code failure} itself if it says enough, or if no debugger can tell more. */
  public Failure withStack(Compilation compilation, Failure failure) {
    boolean silent =
        failure.kind() == Failure.Kind.HANG
            || (failure.message() == null && failure.kind() != Failure.Kind.SANITIZER);
    if (!silent
        || !failure.frames().isEmpty()
        || !compilation.staging().setup().isEmpty()
        || !Watch.isAvailable()) {
      return failure;
    }
    prober.run().report("Taking the stack with a debugger", -1);
    Failure taken =
        prober
            .run()
            .learn("the debugger's stack", Taken.class, running -> take(compilation, running))
            .failure();
    boolean hangs = failure.kind() == Failure.Kind.HANG;
    if (taken == null || hangs != (taken.kind() == Failure.Kind.HANG)) {
      return failure;
    }
    return hangs ? Exits.asHang(taken, failure) : taken;
  }

  private Taken take(Compilation compilation, RunningProbe running) {
    try (Scratch scratch = prober.scratch()) {
      for (Compilation.Source file : compilation.copied()) {
        scratch.copy(Path.of(file.path()), file.word());
      }
      var environment = new HashMap<>(compilation.toolchain().environment());
      environment.putAll(compilation.environment());
      environment.put("RUSTC_ICE", "0");
      Invocation command = Execution.asRun(compilation).invocation().withEnvironment(environment);
      var watch = new Watch(command, scratch.folder(), prober.timeLimit());
      Duration patience = prober.timeLimit().plus(TO_WRITE_A_DUMP);
      watch.adjusting(
          launch ->
              compilation.staging().sandboxed()
                  ? launch.timeLimit(patience).inside(scratch.sandbox(compilation))
                  : launch.timeLimit(patience));
      Watched watched = watch.run(scratch.folder(), running);
      return new Taken(watched.failure(symbols, running).orElse(null));
    } catch (IOException | UserError _) {
      // The searches need no stack, so a debugger that fails does not end them.
      return new Taken(null);
    }
  }
}
