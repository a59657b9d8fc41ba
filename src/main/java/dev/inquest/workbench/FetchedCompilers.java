package dev.inquest.workbench;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.toolchain.fetch.ToolchainCache;
import dev.inquest.model.search.Download;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The compilers that Inquest fetches, and keeps in its cache. */
public final class FetchedCompilers {
  /**
   * {@code name} is such as {@code clang-17.0.6}, and {@code programs} is the folder that holds
   * them.
   */
  public record Kept(String name, Path programs, String source, long bytes) {}

  private final ToolchainCache cache;
  private final Fetcher fetcher;

  public FetchedCompilers(Workspace workspace) {
    cache = ToolchainCache.of(workspace.folders(), workspace.settings());
    fetcher = Fetcher.of(workspace.folders(), workspace.settings());
  }

  /** The last used first. */
  public List<Kept> list() {
    return cache.list().stream()
        .map(one -> new Kept(one.name(), one.programs(), one.source(), one.bytes()))
        .toList();
  }

  public long limitBytes() {
    return cache.limit();
  }

  public void remove(String name, Progress progress) {
    cache.remove(name, progress);
  }

  /** The last release of each series that can be fetched, oldest first. */
  public List<String> releases(String program, Progress progress) {
    return fetcher.releases(compiler(program), progress).stream().map(Release::version).toList();
  }

  /**
   * Returns the path of the program; empty if {@code consent} refused the download.
   *
   * @param version a series such as 17 or 1.75 stands for its last release
   */
  public Optional<String> fetch(
      String program, String version, Predicate<Download> consent, Progress progress) {
    String whole =
        version.matches("\\d{1,2}(?:\\.\\d++)?")
            ? releases(program, progress).stream()
                .filter(one -> (one + ".").startsWith(version + "."))
                .findFirst()
                .orElse(version)
            : version;
    return fetcher
        .fetch(new Release(compiler(program), whole), consent, progress)
        .map(Toolchain::program);
  }

  private static Compiler compiler(String program) {
    return Compiler.named(program)
        .orElseThrow(() -> new UserError(program + " is not " + Compiler.ALL));
  }
}
