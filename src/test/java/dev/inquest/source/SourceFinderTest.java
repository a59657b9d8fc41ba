package dev.inquest.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFinderTest {
  private static final Location PLACE = new Location("/build/shop/src/order.c", 1, null);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileThatIsAddedLaterIsFound(boolean repository, @TempDir Path folder) throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("src")).resolve("main.c"), "int main;");
    if (repository) {
      Path git = RealTools.need("git");
      RealTools.run(folder, git, "init", "-q");
      RealTools.run(folder, git, "add", ".");
      RealTools.run(
          folder,
          git,
          "-c",
          "user.name=Test",
          "-c",
          "user.email=test@example.com",
          "commit",
          "-qm",
          "Start");
    }
    var finder = new SourceFinder();
    assertThat(finder.find(PLACE, null, List.of(folder))).isEmpty();
    Files.writeString(folder.resolve("src/order.c"), "int order;");
    assertThat(finder.find(PLACE, null, List.of(folder)).orElseThrow().lines())
        .containsExactly("int order;");
  }
}
