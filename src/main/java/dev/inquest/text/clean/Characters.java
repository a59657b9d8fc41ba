package dev.inquest.text.clean;

import dev.inquest.text.match.Regex;

/** Removes colour codes and invisible characters, and makes typographic ones plain. */
final class Characters {
  private static final Regex CONTROL_SEQUENCE =
      Regex.of("\033(?:\\[[0-9;:?]*+[ -/]*+[@-~]|\\][^\007\033]*+(?:\007|\033\\\\)|[()][0-9A-B])");

  /** Colour codes whose ESC was spelled out ({@code ^[}, {@code \033}), replaced or lost. */
  private static final Regex SPELLED_COLOUR =
      Regex.of(
          "(?:\\^\\[|\\\\033|#033|\\\\x1[bB]|\\\\u001[bB]|\\\\e|ESC|[\u241b\ufffd\u2190])\\[[\\d;]*+[mK]"
              + "|\\[(?:\\d\\d?(?:;\\d{1,3}){0,8})?m(?!s?\\])(?:\\[K)?");

  private static final Regex ANY_COLOUR = Regex.of("\\[0m|\\[00m|\\[m\\b|\\[1m|\\[[039]\\d?[;m]");

  /** Unless it is the number of a frame. */
  private static final Regex SYSLOG_TAB = Regex.of("#011(?! +pc | +0x\\h+ )");

  private Characters() {}

  static String plain(String line) {
    String text = CONTROL_SEQUENCE.remove(line);
    if (maySpellColour(text) && ANY_COLOUR.isIn(text)) {
      text = SPELLED_COLOUR.remove(text);
    }
    // The second is a non-breaking space that was decoded as Latin-1.
    text = SYSLOG_TAB.replace(text, _ -> "\t").replace("\u00c2\u00a0", " ");
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c > '~' || (c < ' ' && c != '\t')) {
        return substituted(text);
      }
    }
    return text;
  }

  /**
   * A cheap test for {@code [0m} or {@code [1;}, since most lines of a build log contain a bracket.
   */
  private static boolean maySpellColour(String text) {
    for (int open = text.indexOf('['); open >= 0; open = text.indexOf('[', open + 1)) {
      for (int at = open + 1; at <= open + 3 && at < text.length(); at++) {
        if (text.charAt(at) == 'm' || text.charAt(at) == ';') {
          return true;
        }
      }
    }
    return false;
  }

  private static String substituted(String text) {
    var plain = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\u2018' || c == '\u2019') {
        plain.append('\'');
      } else if (c == '\u201c' || c == '\u201d') {
        plain.append('"');
      } else if (Character.isSpaceChar(c)) {
        plain.append(' ');
      } else if (c == '\t' || !isInvisible(c)) {
        plain.append(c);
      }
    }
    return plain.toString();
  }

  private static boolean isInvisible(char c) {
    // rustc shows a carriage return in a linker's output as a symbol.
    return c == '\u240d' || Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
  }
}
