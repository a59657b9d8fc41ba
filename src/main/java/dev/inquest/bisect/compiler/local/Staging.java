package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.model.Invocation;
import java.util.List;

/**
 * What a compilation needs around it.
 *
 * @param files copied beside the inputs under their relative paths, but not named by the command
 * @param setup commands that run first, in the same folder, with programs of the same installation
 * @param readable files and folders elsewhere that the sandbox shows
 * @param links whether a linker may run
 */
public record Staging(
    List<Source> files,
    List<Invocation> setup,
    List<String> readable,
    boolean sandboxed,
    boolean links) {
  public static final Staging NONE = new Staging(List.of(), List.of(), List.of(), false, false);

  public Staging withFiles(List<Source> value) {
    return new Staging(List.copyOf(value), setup, readable, sandboxed, links);
  }

  public Staging linking(boolean value) {
    return new Staging(files, setup, readable, sandboxed, value);
  }

  /** For a tool that reads only IR which an earlier probe wrote. */
  Staging onlySandbox() {
    return new Staging(List.of(), List.of(), List.of(), sandboxed, false);
  }
}
