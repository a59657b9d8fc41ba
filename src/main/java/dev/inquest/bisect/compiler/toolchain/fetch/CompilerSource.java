package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Somewhere to get compilers from. Register a new one in {@link Fetcher#of}. */
interface CompilerSource {
  /** As the user knows it. */
  String name();

  /** The releases that it has, in any order. It may ask a server for its index. */
  List<String> versions(Compiler compiler, Progress progress);

  /** Whether it is worth asking for one that it does not list, such as a nightly or a commit. */
  default boolean mayHave(Release release) {
    return false;
  }

  /** In bytes; 0 when it cannot tell beforehand. */
  default long downloadSize(Release release, Progress progress) {
    return 0;
  }

  /**
   * Installs into an empty folder, and writes nowhere else.
   *
   * @return the folder that holds the programs
   * @throws Fetcher.Missing when it has no such release
   */
  Path install(Release release, Path folder, Progress progress);

  /** Runs a package manager, whose last line so far is the progress. */
  static Exit follow(Launch launch, String activity, Progress progress) {
    progress.report(activity, -1);
    return launch
        .timeLimit(Duration.ofHours(6))
        .onOutput(
            piece ->
                piece
                    .lines()
                    .filter(line -> line.matches("[\\w ][ -~]{8,}"))
                    .reduce((_, last) -> last)
                    .map(line -> line.strip().replaceAll(" {2,}", " "))
                    .ifPresent(
                        line ->
                            progress.report(
                                activity + ": " + line.substring(0, Math.min(50, line.length())),
                                -1)))
        .run(progress);
  }
}
