package dev.inquest.text;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The texts under {@code cases}, each with a model-labelled {@code .expect.json} beside it. */
final class Cases {
  private static final Path ROOT = Path.of("src/test/resources/cases");

  private Cases() {}

  static List<Path> in(String folder) {
    try (var files = Files.walk(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".txt")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String text(String name) {
    return text(ROOT.resolve(name + ".txt"));
  }

  static Analysis analysis(String text) {
    return TextReader.read(Document.of("text", text), Progress.NONE).analysis();
  }

  static List<Failure> failures(String text) {
    return analysis(text).failures();
  }
}
