package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.model.search.InputSize;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;

/**
 * What a run keeps of its reduction as it goes: the sizes, and the text that is being worked on.
 */
public record ReductionLog(Path runFolder) {
  /** A line that is being written, or that a kill cut short, is passed over. */
  public List<InputSize> sizes() {
    try {
      return !Files.exists(log())
          ? List.of()
          : Files.readAllLines(log()).stream()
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
      throw UserError.cannot("read " + log(), e);
    }
  }

  /** The end of the text, where the user's own code is; empty before the reduction starts. */
  public String tail(int bytes) {
    try (var in = Files.newInputStream(working())) {
      long skipped = in.skip(Math.max(0, Files.size(working()) - bytes));
      String text = new String(in.readNBytes(bytes), UTF_8);
      return skipped > 0 ? "…" + text.substring(Math.max(0, text.indexOf('\n'))) : text;
    } catch (NoSuchFileException _) {
      return "";
    } catch (IOException e) {
      throw UserError.cannot("read " + working(), e);
    }
  }

  Path working() {
    return runFolder.resolve("reducing");
  }

  void add(InputSize size) throws IOException {
    String line =
        String.format(Locale.ROOT, "%.2f,%d,%d,\n", size.seconds(), size.bytes(), size.lines());
    Files.writeString(log(), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private Path log() {
    return runFolder.resolve("sizes.csv");
  }
}
