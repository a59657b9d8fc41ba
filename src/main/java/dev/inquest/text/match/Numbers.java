package dev.inquest.text.match;

import dev.inquest.model.Location;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Numbers that a pattern has matched. One that is absent or too long to be real is null. */
public final class Numbers {
  private Numbers() {}

  /** With or without {@code 0x}, and WinDbg's backtick. */
  public static @Nullable Long hex(@Nullable String text) {
    if (text == null) {
      return null;
    }
    String digits = text.substring(hasHexPrefix(text) ? 2 : 0).replace("`", "");
    return digits.isEmpty() || digits.length() > 16 ? null : HexFormat.fromHexDigitsToLong(digits);
  }

  public static @Nullable Integer decimal(@Nullable String text) {
    return text == null || text.isEmpty() || text.length() > 9 ? null : Integer.valueOf(text);
  }

  /** Hex after {@code 0x}, else decimal. */
  public static @Nullable Long either(@Nullable String text) {
    if (text == null || hasHexPrefix(text)) {
      return hex(text);
    }
    return text.length() > 18 ? null : Long.valueOf(text);
  }

  /** Tools print line or column 0 for one that they do not know. */
  public static Location location(String file, @Nullable String line, @Nullable String column) {
    return new Location(file, positive(line), positive(column));
  }

  private static @Nullable Integer positive(@Nullable String text) {
    Integer value = decimal(text);
    return value == null || value == 0 ? null : value;
  }

  private static boolean hasHexPrefix(String text) {
    return text.regionMatches(true, 0, "0x", 0, 2);
  }
}
