package dev.inquest.model.search;

import java.util.Locale;

/**
 * The size of the smallest failing input at one moment.
 *
 * @param seconds since the reduction began
 */
public record InputSize(double seconds, long bytes, long lines) {
  public static InputSize of(double seconds, byte[] content) {
    long lines = content.length > 0 && content[content.length - 1] != '\n' ? 1 : 0;
    for (byte b : content) {
      lines += b == '\n' ? 1 : 0;
    }
    return new InputSize(seconds, content.length, lines);
  }

  public String text() {
    return String.format(
        Locale.ROOT, "%,d line%s (%,d bytes)", lines, lines == 1 ? "" : "s", bytes);
  }
}
