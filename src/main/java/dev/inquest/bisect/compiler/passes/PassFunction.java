package dev.inquest.bisect.compiler.passes;

import dev.inquest.model.search.Pass;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds in the IR the function that a pass ran on, where the pass's own line does not say. */
final class PassFunction {
  private static final Pattern DEFINITION =
      Pattern.compile("(?ms)^define [^@\\n]*+@\"?([^(\"]++)\"?\\([^\\n]*+\\n(.*?)^}");

  private PassFunction() {}

  /** Up to LLVM 17 a loop is named by its header alone, just as a function is. */
  static Pass located(Pass pass, Path before) {
    String name = pass.function().orElse("");
    Map<String, String> bodies = bodies(before);
    if (!name.equals(pass.unit()) || name.isEmpty() || bodies.containsKey(name)) {
      return pass;
    }
    List<String> owners =
        bodies.entrySet().stream()
            .filter(body -> ("\n" + body.getValue()).contains("\n" + name + ":"))
            .map(Map.Entry::getKey)
            .toList();
    return new Pass(
        pass.number(),
        pass.name(),
        "loop %" + name + (owners.size() == 1 ? " in function " + owners.getFirst() : ""));
  }

  static boolean differ(Path before, Path after) {
    try {
      return !Files.exists(before) || !Files.exists(after) || Files.mismatch(before, after) >= 0;
    } catch (IOException e) {
      throw UserError.cannot("read " + after, e);
    }
  }

  /** The function whose body differs, if only one does. */
  static Optional<String> onlyChanged(Path before, Path after) {
    Map<String, String> old = bodies(before);
    List<String> changed =
        bodies(after).entrySet().stream()
            .filter(
                body -> !bare(body.getValue()).equals(bare(old.getOrDefault(body.getKey(), ""))))
            .map(Map.Entry::getKey)
            .toList();
    return changed.size() == 1 ? Optional.of(changed.getFirst()) : Optional.empty();
  }

  /** Metadata and attribute groups are numbered through the whole module. */
  private static String bare(String body) {
    return body.replaceAll("[!#]\\d+", "");
  }

  private static Map<String, String> bodies(Path ir) {
    var bodies = new HashMap<String, String>();
    try {
      if (Files.exists(ir)) {
        DEFINITION
            .matcher(Files.readString(ir, StandardCharsets.ISO_8859_1))
            .results()
            .forEach(found -> bodies.put(found.group(1), found.group(2)));
      }
      return bodies;
    } catch (IOException e) {
      throw UserError.cannot("read " + ir, e);
    }
  }
}
