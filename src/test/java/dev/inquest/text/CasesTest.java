package dev.inquest.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Analysis;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.Symbol;
import dev.inquest.platform.Json;
import dev.inquest.triage.Triage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each case gives what its expectation lists. Texts there are parts, and paths are endings. */
class CasesTest {
  private final SoftAssertions softly = new SoftAssertions();

  static List<Path> cases() {
    return Cases.in("");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void readsWhatIsExpected(Path file) {
    JsonNode wanted =
        Json.MAPPER.readTree(Path.of(file.toString().replaceFirst("\\.txt$", ".expect.json")));
    Analysis analysis = Cases.analysis(Cases.text(file));
    assertThat(analysis.failures()).as("%s", file).hasSize(wanted.get("failures").size());
    for (int at = 0; at < analysis.failures().size(); at++) {
      Failure failure = Triage.of(analysis.failures().get(at));
      String where = file.getFileName() + " failure " + at + " ";
      wanted
          .get("failures")
          .get(at)
          .forEachEntry((key, value) -> check(where + key, key, value, failure));
    }
    each(file + " commands", wanted.path("commands"), analysis.commands(), Invocation::programName);
    softly.assertAll();
  }

  private void check(String where, String key, JsonNode wanted, Failure failure) {
    switch (key) {
      case "kind" -> is(where, wanted, failure.kind().id());
      case "tool" -> is(where, wanted, failure.tool() == null ? null : failure.tool().name());
      case "version" ->
          holds(where, wanted, failure.tool() == null ? null : failure.tool().version());
      case "message" -> holds(where, wanted, failure.message());
      case "location" -> ends(where, wanted, failure.location());
      case "pass" -> holds(where, wanted, failure.pass());
      case "frames" -> is(where, wanted, failure.frames().size());
      case "stacks" -> is(where, wanted, failure.stacks().size());
      case "signal" -> is(where, wanted, failure.details().get(Failure.SIGNAL));
      case "blame" -> {
        String blamed =
            failure.blame() == null ? null : failure.frames().get(failure.blame()).function();
        if (wanted.isBoolean()) {
          softly.assertThat(failure.blame()).as(where).isNull();
        } else {
          holds(where, wanted, blamed);
        }
      }
      case "symbols" -> each(where, wanted, failure.symbols(), Symbol::demangled);
      case "ir" -> each(where, wanted, failure.ir(), Excerpt::text);
      case "frame" ->
          wanted.forEachEntry(
              (index, fields) -> {
                int at = Integer.parseInt(index);
                Frame frame =
                    at < failure.frames().size()
                        ? failure.frames().get(at)
                        : Frame.builder().build();
                fields.forEachEntry(
                    (name, value) -> check(where + " " + at + " " + name, name, value, frame));
              });
      default -> softly.fail("unknown key " + where);
    }
  }

  private void check(String where, String key, JsonNode wanted, Frame frame) {
    switch (key) {
      case "function" -> holds(where, wanted, frame.function());
      case "module" -> ends(where, wanted, frame.module());
      case "offset" ->
          is(
              where,
              wanted,
              frame.offset() == null ? null : "0x" + Long.toHexString(frame.offset()));
      case "file" -> ends(where, wanted, frame.location() == null ? null : frame.location().file());
      case "line" -> is(where, wanted, frame.location() == null ? null : frame.location().line());
      default -> softly.fail("unknown key " + where);
    }
  }

  private void is(String where, JsonNode wanted, Object got) {
    softly.assertThat(String.valueOf(got)).as(where).isEqualTo(wanted.asString());
  }

  private void holds(String where, JsonNode wanted, String got) {
    softly.assertThat(got).as(where).contains(wanted.asString());
  }

  private void ends(String where, JsonNode wanted, Object got) {
    softly.assertThat(String.valueOf(got)).as(where).endsWith(wanted.asString());
  }

  private <T> void each(String where, JsonNode wanted, List<T> got, Function<T, String> text) {
    for (JsonNode part : wanted) {
      holds(where, part, String.join("\n", got.stream().map(text).toList()));
    }
  }
}
