package dev.inquest.bisect.compiler.reduce;

import dev.inquest.model.search.InputSize;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;

/** How an input shrank: one line of seconds, bytes and lines for each step. */
public record SizeLog(Path file) {
  public static SizeLog ofRun(Path runFolder) {
    return new SizeLog(runFolder.resolve("sizes.csv"));
  }

  /** A line that is being written, or that a kill cut short, is passed over. */
  public List<InputSize> read() {
    try {
      return !Files.exists(file)
          ? List.of()
          : Files.readAllLines(file).stream()
              .filter(line -> line.matches("\\d+\\.\\d+,\\d+,\\d+,"))
              .map(line -> line.split(",", -1))
              .map(
                  row ->
                      new InputSize(
                          Double.parseDouble(row[0]),
                          Long.parseLong(row[1]),
                          Long.parseLong(row[2])))
              .toList();
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  void add(InputSize size) throws IOException {
    String line =
        String.format(Locale.ROOT, "%.2f,%d,%d,\n", size.seconds(), size.bytes(), size.lines());
    Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
