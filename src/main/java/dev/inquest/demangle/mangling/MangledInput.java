package dev.inquest.demangle.mangling;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A cursor over the bytes of one mangled name. Past the end it sees zeros. */
public final class MangledInput {
  public byte[] bytes = {};
  public int at;
  public int end;

  public void reset(byte[] text, int from, int to) {
    bytes = text;
    at = from;
    end = to;
  }

  public boolean atEnd() {
    return at >= end;
  }

  public int peek() {
    return at < end ? bytes[at] : 0;
  }

  public int peek(int ahead) {
    return at + ahead < end ? bytes[at + ahead] : 0;
  }

  public int next() {
    if (at >= end) {
      throw new Refusal();
    }
    return bytes[at++];
  }

  public boolean sees(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (peek(i) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public boolean take(char c) {
    if (at < end && bytes[at] == c) {
      at++;
      return true;
    }
    return false;
  }

  public boolean take(String word) {
    boolean seen = peek() == word.charAt(0) && sees(word);
    if (seen) {
      at += word.length();
    }
    return seen;
  }

  public void expect(char c) {
    if (!take(c)) {
      throw new Refusal();
    }
  }

  public boolean seesDigit() {
    return isDigit(peek());
  }

  public int digit() {
    if (!seesDigit()) {
      throw new Refusal();
    }
    return next() - '0';
  }

  /** A count or an index: at least one digit. */
  public int decimal() {
    int next = at;
    int value = 0;
    while (next < end && isDigit(bytes[next])) {
      value = value * 10 + bytes[next++] - '0';
    }
    if (next == at || next - at > 8) {
      throw new Refusal();
    }
    at = next;
    return value;
  }

  /** Lower-case hexadecimal digits; maybe none. */
  public String hexDigits() {
    int start = at;
    while (seesDigit() || (peek() >= 'a' && peek() <= 'f')) {
      at++;
    }
    return since(start);
  }

  /** Steps over so many bytes, and returns where they start. */
  public int skip(int count) {
    if (count > end - at) {
      throw new Refusal();
    }
    at += count;
    return at - count;
  }

  /** Steps over the next such byte, and returns where it is. */
  public int skipPast(char terminator) {
    byte[] text = bytes;
    for (int i = at, last = end; i < last; i++) {
      if (text[i] == terminator) {
        at = i + 1;
        return i;
      }
    }
    throw new Refusal();
  }

  /** What has been read since {@code start}. */
  public String since(int start) {
    return new String(bytes, start, at - start, UTF_8);
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
