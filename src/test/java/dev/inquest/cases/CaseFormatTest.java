package dev.inquest.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.model.Case;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Json;
import dev.inquest.report.search.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fixtures of released versions are never changed or removed. */
class CaseFormatTest {
  @Test
  void aCaseOfEveryVersionOpensWithNothingLost() throws IOException {
    for (int version = 1; version <= CaseFormat.VERSION; version++) {
      Path fixture = FullCase.fixture(version);
      JsonNode now = Json.MAPPER.readTree(Json.MAPPER.writeValueAsBytes(read(fixture)));
      JsonNode then = Json.MAPPER.readTree(fixture).get("case");
      if (version == 1) {
        checkMovedFields(read(fixture), then);
      }
      assertHolds(now, then);
      try (var in = Files.newInputStream(fixture)) {
        assertThat(CaseFormat.readSummary(in, "fixture").title()).isEqualTo("title");
      }
    }
  }

  @Test
  void aChangeToTheModelNeedsANewVersion() throws IOException, ReflectiveOperationException {
    assertThat(read(FullCase.fixture(CaseFormat.VERSION)))
        .withFailMessage("The model has changed. Raise CaseFormat.VERSION, then run FullCase.")
        .isEqualTo(FullCase.make());
  }

  @Test
  void aFullDiskLeavesTheSavedCase(@TempDir Path folder) throws IOException {
    Path file = Files.copy(FullCase.fixture(1), folder.resolve("case.json"));
    Case saved = read(file);
    Case larger = saved.withNotes("n".repeat(100_000));
    for (int room : new int[] {10, 150_000, 205_000}) {
      AtomicFiles.Content content =
          out ->
              CaseFormat.write(
                  larger,
                  new ThresholdingOutputStream(
                      room,
                      _ -> {
                        throw new IOException("No space left on device");
                      },
                      _ -> out));
      assertThatThrownBy(() -> AtomicFiles.write(file, content)).isInstanceOf(IOException.class);
    }
    assertThat(read(file)).isEqualTo(saved);
    assertThat(folder.toFile().list()).containsExactly("case.json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"inquestCase": 1, "case": {"id": "a"           | it is cut short
          {"inquestCase": 1, /* a note */}                | it is not valid JSON at line 1, column 20
          {"inquestCase": 1, "case": {"remarks": 1}}      | a case has no field "remarks"
          {"inquestCase": 1, "case": {"created": "noon"}} | "created" has a wrong value
          """)
  void damageIsToldInPlainWords(String text, String reason, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("case.json"), text);
    assertThatThrownBy(() -> read(file)).hasMessageEndingWith(reason);
  }

  /** Checks the fields that version 2 keeps elsewhere, and takes them out of {@code then}. */
  private static void checkMovedFields(Case now, JsonNode then) {
    for (int i = 0; i < now.results().size(); i++) {
      var result = (ObjectNode) then.get("results").get(i);
      assertThat(Summary.of(now.results().get(i))).isEqualTo(result.remove("summary").asString());
      List<ProbeResult> probes = now.results().get(i).probes();
      for (int j = 0; j < probes.size(); j++) {
        var probe = (ObjectNode) result.get("probes").get(j);
        assertThat(probes.get(j).verdict().name()).isEqualTo(probe.remove("verdict").asString());
        assertThat(probes.get(j).judgement().detail()).isEqualTo(probe.remove("reason").asString());
      }
    }
  }

  private static void assertHolds(JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.forEachEntry((name, value) -> assertHolds(now.path(name), value));
    } else if (then.isArray()) {
      for (int i = 0; i < then.size(); i++) {
        assertHolds(now.path(i), then.get(i));
      }
    } else {
      assertThat(now).isEqualTo(then);
    }
  }

  private static Case read(Path file) throws IOException {
    try (var in = Files.newInputStream(file)) {
      return CaseFormat.read(in, file.toString());
    }
  }
}
