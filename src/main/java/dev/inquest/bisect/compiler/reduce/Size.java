package dev.inquest.bisect.compiler.reduce;

import dev.inquest.platform.Plurals;
import java.util.Locale;

/**
 * The size of the smallest failing input at one moment.
 *
 * @param seconds since the reduction began
 */
public record Size(double seconds, long bytes, long lines) {
  static Size of(double seconds, byte[] content) {
    long lines = content.length > 0 && content[content.length - 1] != '\n' ? 1 : 0;
    for (byte b : content) {
      lines += b == '\n' ? 1 : 0;
    }
    return new Size(seconds, content.length, lines);
  }

  public String text() {
    return String.format(Locale.ROOT, "%s (%,d bytes)", Plurals.count(lines, "line"), bytes);
  }
}
