package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** For tests that run the searches on real compilers. */
abstract class CompilerTestBase {
  @TempDir Path home;
  @TempDir Path folder;

  /** A copy in {@link #folder} of a file under {@code /compiler}. */
  Path fixture(String name) throws IOException {
    try (var in = CompilerTestBase.class.getResourceAsStream("/compiler/" + name)) {
      return Files.write(folder.resolve(Path.of(name).getFileName()), in.readAllBytes());
    }
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** A real program behind a line of shell. */
  Path wrapper(String name, Path real, String line) throws IOException {
    Path script = write(name, "#!/bin/sh\n" + line + "\nexec " + real + " \"$@\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }

  /** Each string is split at its spaces. */
  CliRun run(Object... parts) {
    var words = new ArrayList<Object>();
    for (Object part : parts) {
      words.addAll(part instanceof String text ? List.of(text.split(" ", -1)) : List.of(part));
    }
    return CliRun.of(home, words.toArray());
  }

  static List<String> strings(JsonNode array) {
    return array.values().stream().map(JsonNode::asString).toList();
  }

  static String summary(JsonNode result) {
    return result.get("summary").asString();
  }

  /** The last probe whose point starts so. */
  static JsonNode probe(JsonNode result, String point) {
    return result.get("probes").values().stream()
        .filter(probe -> probe.get("point").asString().startsWith(point))
        .toList()
        .getLast();
  }
}
