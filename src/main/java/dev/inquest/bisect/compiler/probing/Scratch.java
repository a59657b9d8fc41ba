package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** A probe's own folder, removed when it is closed. */
public record Scratch(Path folder) implements AutoCloseable {
  static Scratch under(Path parent) throws IOException {
    return new Scratch(Files.createTempDirectory(Files.createDirectories(parent), "probe"));
  }

  /** In the system's folder for temporary files. */
  public static Scratch withShortPath() throws IOException {
    return new Scratch(Files.createTempDirectory("inq"));
  }

  /** The copy has none of the original's permissions, so it cannot be run. */
  public Path copy(Path file, String name) throws IOException {
    Path copy = folder.resolve(name).normalize();
    if (!copy.startsWith(folder.normalize())) {
      throw new IOException(name + " leads out of the scratch folder");
    }
    PathUtils.createParentDirectories(copy);
    try (InputStream in = Files.newInputStream(file)) {
      Files.copy(in, copy);
    }
    return copy;
  }

  /** Makes a program run in this folder, and keep its temporary files and caches in it. */
  public Launch confine(Launch launch, Map<String, String> environment, boolean symbolized) {
    environment.forEach(launch::with);
    for (String variable :
        List.of(
            "TMPDIR", "TMP", "TEMP", "CLANG_MODULE_CACHE_PATH", "CLANG_CRASH_DIAGNOSTICS_DIR")) {
      launch.with(variable, folder.toString());
    }
    return launch
        .in(folder)
        .with("LC_ALL", "C")
        .with("RUSTC_ICE", "0")
        .with("LLVM_DISABLE_CRASH_REPORT", "1")
        .with("DEBUGINFOD_URLS", null)
        .with("LLVM_DISABLE_SYMBOLIZATION", symbolized ? null : "1");
  }

  /**
   * The same with a compilation's environment, and in the sandbox if the compilation is sandboxed.
   */
  public Launch confine(Launch launch, Compilation compilation, boolean symbolized) {
    compilation.toolchain().environment().forEach(launch::with);
    confine(launch, compilation.environment(), symbolized);
    return compilation.staging().sandboxed() ? launch.inside(sandbox(compilation)) : launch;
  }

  /**
   * A name for a file that Inquest will write, cleared of any link that an earlier step left there.
   */
  public Path fresh(String name) {
    try {
      delete(folder.resolve(name));
      return folder.resolve(name);
    } catch (IOException e) {
      throw UserError.cannot("write in " + folder, e);
    }
  }

  public Sandbox sandbox(Compilation compilation) {
    return Sandbox.writingTo(folder)
        .reading(compilation.staging().readable().stream().map(Path::of).toList())
        .running(Path.of(compilation.toolchain().program()));
  }

  @Override
  public void close() {
    try {
      delete(folder);
    } catch (IOException e) {
      throw UserError.cannot("remove " + folder, e);
    }
  }

  /**
   * A stranger's program may leave FIFOs, which commons-io would open, and folders that nobody may
   * read.
   */
  private static void delete(Path path) throws IOException {
    if (!Files.isSymbolicLink(path)) {
      var _ = path.toFile().setWritable(true);
    }
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      var _ = path.toFile().setReadable(true) && path.toFile().setExecutable(true);
      try (var entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          delete(entry);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}
