package dev.inquest.triage;

import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Failures for tests: read from text, or built from the names of frames. */
public final class Failures {
  private Failures() {}

  /** The text of a case, such as {@code tools/gdb-bt}. */
  public static String text(String name) {
    try (InputStream in = Failures.class.getResourceAsStream("/cases/" + name + ".txt")) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Analysis read(String text) {
    return Triage.read(Document.of("text", text), Progress.NONE);
  }

  static Failure first(String text) {
    return read(text).failures().getFirst();
  }

  /** {@code module+offset} is an unnamed frame; anything else is a function's name. */
  static Frame frame(String label) {
    int plus = label.indexOf("+0x");
    return plus < 0
        ? Frame.builder().function(label).build()
        : Frame.builder()
            .module(label.substring(0, plus))
            .offset(Long.decode(label.substring(plus + 1)))
            .build();
  }

  static Failure.Builder crash(String... labels) {
    return crash(Stream.of(labels).map(Failures::frame).toList());
  }

  static Failure.Builder crash(List<Frame> frames) {
    return Failure.builder(Failure.Kind.CRASH)
        .details(Map.of(Failure.SIGNAL, "SIGSEGV"))
        .stacks(List.of(CallStack.of("", frames)));
  }
}
