package dev.inquest.workbench.intake;

import dev.inquest.binary.Bytes;
import dev.inquest.bisect.compiler.local.CrashScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The pair that clang leaves after a crash: {@code name-1a2b3c.sh} and its source. */
final class CrashScriptPairs {

  private static final List<String> EXTENSIONS =
      List.of(
          "sh", "c", "cpp", "m", "mm", "cu", "hip", "cl", "cppm", "i", "ii", "h", "s", "S", "ll");

  private CrashScriptPairs() {}

  /** The other half of the pair that {@code file} belongs to, if it lies beside it. */
  static List<Path> partners(Path file) throws IOException {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.');
    if (dot < 0 || !EXTENSIONS.contains(name.substring(dot + 1))) {
      return List.of();
    }
    String stem = name.substring(0, dot + 1);
    Path script = file.resolveSibling(stem + "sh");
    if (!Files.isRegularFile(script) || !Bytes.map(script).holds(0, CrashScript.TITLE)) {
      return List.of();
    }
    var found = new ArrayList<Path>();
    for (String extension : EXTENSIONS) {
      Path partner = file.resolveSibling(stem + extension);
      if (Files.isRegularFile(partner) && !Files.isSameFile(partner, file)) {
        found.add(partner);
      }
    }
    return found;
  }
}
