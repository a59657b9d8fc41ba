package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** The tables in the test resources, of which regenerate.sh makes those of mangled names. */
final class RealNames {
  private RealNames() {}

  static List<List<String>> rows(String table) {
    try (var in = RealNames.class.getResourceAsStream("/demangle/" + table + ".tsv")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> List.of(line.split("\t")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each row is a mangled name and LLVM's spelling of it. */
  static List<List<String>> mangled() {
    return Stream.of("itanium", "msvc", "rust").flatMap(table -> rows(table).stream()).toList();
  }
}
