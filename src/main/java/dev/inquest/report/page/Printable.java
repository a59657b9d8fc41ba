package dev.inquest.report.page;

import dev.inquest.platform.ColourCodes;

/** Takes the control characters out of text, which could steer a terminal or reorder a line. */
public final class Printable {

  private Printable() {}

  /** Lines end in a line feed alone. */
  public static String text(String text) {
    if (isPlain(text)) {
      return text;
    }
    var clean = new StringBuilder(text.length());
    for (int c : ColourCodes.strip(text).replace("\r\n", "\n").codePoints().toArray()) {
      switch (Character.getType(c)) {
        case Character.CONTROL ->
            clean.append(c == '\t' ? "\t" : c == '\n' || c == '\r' ? "\n" : "");
        case Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> clean.append('\n');
        case Character.FORMAT, Character.SURROGATE -> {}
        default -> clean.appendCodePoint(c);
      }
    }
    return clean.toString();
  }

  public static String line(String text) {
    return text(text).replace('\n', ' ').replace('\t', ' ');
  }

  /** At most {@code length} characters, the last of which shows any cut. */
  public static String clip(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = length - (Character.isHighSurrogate(text.charAt(length - 2)) ? 2 : 1);
    return text.substring(0, end) + "…";
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < ' ' || c > '~') && c != '\n' && c != '\t' && c != '…' && !Character.isLetter(c)) {
        return false;
      }
    }
    return true;
  }
}
