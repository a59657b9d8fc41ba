package dev.inquest.workbench;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.ToolchainCache;
import dev.inquest.platform.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The compilers that a search may use: those in the usual places, those that the user added, and
 * fetched releases. Each is asked for its version once, so share one instance between a preview and
 * its search.
 */
public final class InstalledCompilers {
  final Workspace workspace;
  private final List<String> added;
  private final Toolchains toolchains;

  /** {@code more} are programs or folders beyond those of the settings. */
  public InstalledCompilers(Workspace workspace, List<Path> more) {
    this.workspace = workspace;
    for (Path path : more) {
      if (!Files.exists(path)) {
        throw new UserError("There is no toolchain at " + path);
      }
    }
    added =
        Stream.concat(
                more.stream().map(path -> path.toAbsolutePath().toString()),
                workspace.settings().toolchains().stream())
            .toList();
    toolchains = withFetched(added);
  }

  public List<CompilerPreview.Installed> list() {
    return EnumSet.range(Compiler.CLANG, Compiler.RUSTC).stream()
        .flatMap(compiler -> toolchains.of(compiler).stream())
        .map(CompilerPreview.Installed::of)
        .toList();
  }

  /** The user's programs and folders, as a plan stores them. */
  List<String> added() {
    return added;
  }

  Toolchains toolchains() {
    return toolchains;
  }

  /** For a resumed run, whose plan may list other folders than {@link #added}. */
  Toolchains toolchains(List<String> planned) {
    return planned.equals(added) ? toolchains : withFetched(planned);
  }

  /** Fetched nightlies are left out: only the search that fetched them uses them. */
  private Toolchains withFetched(List<String> named) {
    Stream<String> fetched =
        ToolchainCache.of(workspace.folders(), workspace.settings()).list().stream()
            .filter(
                entry ->
                    entry.name().matches("[\\w.-]+?-[\\d.]++") && !entry.name().contains("nightly"))
            .map(entry -> entry.programs().toString());
    return Toolchains.installed(Stream.concat(named.stream(), fetched).toList());
  }
}
