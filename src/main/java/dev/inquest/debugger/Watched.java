package dev.inquest.debugger;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.Dump;
import dev.inquest.dump.DumpedProcess;
import dev.inquest.model.Failure;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.FrameNaming;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.triage.Triage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Watch} ended.
 *
 * @param exit of the program, not of the debugger. It is {@code timedOut} after a snapshot.
 * @param dump a core or minidump of the crash or the snapshot, in the watch's folder
 * @param whyUnwatched set when the program ran without a debugger, and so could leave no dump
 */
public record Watched(Exit exit, @Nullable Path dump, @Nullable String whyUnwatched) {
  /** The dump's failure, with every thread's stack named from this machine's files, and triaged. */
  public Optional<Failure> failure(SymbolCache cache, Progress progress) {
    if (dump == null) {
      return Optional.empty();
    }
    try {
      Dump read = Dump.of(Bytes.map(dump));
      var finder = new SymbolFinder(read.likelyFiles(), List.of(), cache, progress);
      DumpedProcess process = read.with(finder, progress);
      Failure walked =
          process.explained(read.failure()).toBuilder().stacks(process.stacks()).build();
      return Optional.of(Triage.of(FrameNaming.of(walked, finder).failure()));
    } catch (IOException e) {
      throw UserError.cannot("read " + dump, e);
    }
  }
}
