package dev.inquest.demangle;

/** Where the words of UTF-8 text end. */
final class WordBounds {
  private static final byte ESCAPE = 0x1b;
  private static final byte LETTER = 1;
  private static final byte IN_NAME = 2;
  private static final byte IN_MSVC_NAME = 4;
  private static final byte[] CLASSES = new byte[256];

  static {
    for (int c = 0; c < 128; c++) {
      boolean letter = c == '_' || Character.isLetterOrDigit(c);
      CLASSES[c] = (byte) (letter ? LETTER | IN_NAME | IN_MSVC_NAME : 0);
    }
    CLASSES['$'] = IN_NAME | IN_MSVC_NAME;
    CLASSES['.'] = IN_NAME | IN_MSVC_NAME;
    for (char c : "?@<>-".toCharArray()) {
      CLASSES[c] = IN_MSVC_NAME;
    }
  }

  private WordBounds() {}

  static boolean mayStartName(int c) {
    return c == '_' || c == '?' || c == '$' || c == '.' || c == '\\' || c == 1;
  }

  static boolean isLetter(int c) {
    return (CLASSES[c & 0xff] & LETTER) != 0;
  }

  /**
   * The start of the next word or punctuation mark. A colour code or {@code \n} is skipped whole.
   */
  static int next(byte[] text, int at, int to) {
    int second = at + 1 < to ? text[at + 1] : 0;
    if (text[at] == '\\' && (second == 'n' || second == 't')) {
      return at + 2;
    }
    if (text[at] == ESCAPE && second == '[') {
      int last = at + 2;
      while (last < to && text[last] >= '0' && text[last] <= ';') {
        last++;
      }
      return last < to && isLetter(text[last]) ? last + 1 : last;
    }
    return Math.max(at + 1, lettersEnd(text, at, to));
  }

  static int lettersEnd(byte[] text, int from, int to) {
    return skip(text, from, to, LETTER);
  }

  /** The end of an Itanium, Rust or Swift name, without the full stop of a sentence. */
  static int end(byte[] text, int from, int to) {
    int end = skip(text, from, to, IN_NAME);
    while (end > from && text[end - 1] == '.') {
      end--;
    }
    return end;
  }

  /** Goes on from the end of an ASCII word over any letters beyond ASCII. */
  static int unicodeEnd(byte[] text, int from, int to) {
    int end = from;
    while (end < to && isNonAsciiLetter(text, end, to)) {
      end = end(text, end + 1, to);
    }
    return end;
  }

  static int msvcEnd(byte[] text, int from, int to) {
    int end = skip(text, from, to, IN_MSVC_NAME);
    while (end < to && isNonAsciiLetter(text, end, to)) {
      end = skip(text, end + 1, to, IN_MSVC_NAME);
    }
    return end;
  }

  /** Any non-ASCII byte, except in the Unicode blocks of quotation marks and spaces. */
  private static boolean isNonAsciiLetter(byte[] text, int at, int to) {
    int c = text[at] & 0xff;
    boolean punctuation = (c == 0xe2 || c == 0xe3) && at + 1 < to && text[at + 1] == (byte) 0x80;
    return c >= 0x80 && c != 0xc2 && !punctuation;
  }

  private static int skip(byte[] text, int from, int to, int kind) {
    byte[] classes = CLASSES;
    int at = from;
    // Four at a time, as this loop sees every byte of the input.
    while (at + 4 <= to
        && (classes[text[at] & 0xff]
                & classes[text[at + 1] & 0xff]
                & classes[text[at + 2] & 0xff]
                & classes[text[at + 3] & 0xff]
                & kind)
            != 0) {
      at += 4;
    }
    while (at < to && (classes[text[at] & 0xff] & kind) != 0) {
      at++;
    }
    return at;
  }
}
