package dev.inquest.symbols.breakpad;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;

/** Reads the records of a symbol file: one a line, with fields between spaces. */
final class RecordReader {
  private final Bytes file;
  private final Cursor in;

  RecordReader(Bytes file, long position) {
    this.file = file;
    this.in = new Cursor(file, position);
  }

  long position() {
    return in.position();
  }

  boolean hasMore() {
    return in.hasMore();
  }

  private int next() {
    return in.hasMore() ? in.u8() : '\n';
  }

  int peek() {
    long start = in.position();
    int next = next();
    in.seek(start);
    return next;
  }

  boolean atEndOfLine() {
    return peek() < ' ';
  }

  /** Whether this is a line record, the one kind without an upper-case keyword. */
  boolean atNumber() {
    long start = in.position();
    boolean number = Character.digit(next(), 16) >= 0;
    int second = next();
    in.seek(start);
    return number && (second == ' ' || Character.digit(second, 16) >= 0);
  }

  /** Consumes the text if it comes next. */
  boolean take(String text) {
    long start = in.position();
    for (int i = 0; i < text.length(); i++) {
      if (next() != text.charAt(i)) {
        in.seek(start);
        return false;
      }
    }
    return true;
  }

  long hex() {
    return number(16);
  }

  long decimal() {
    return take("-") ? -number(10) : number(10);
  }

  private long number(int radix) {
    long start = in.position();
    long value = 0;
    while (true) {
      long at = in.position();
      int next = next();
      int digit = Character.digit(next, radix);
      if (digit >= 0) {
        value = value * radix + digit;
      } else if (at == start || next > ' ') {
        throw new MalformedData("corrupt: a number was expected at byte " + start);
      } else {
        in.seek(next == ' ' ? at + 1 : at);
        return value;
      }
    }
  }

  /** Reads the rest of the line, and moves to the next. */
  String rest() {
    long start = in.position();
    skipLine();
    return file.utf8(start, (int) Math.min(in.position() - start, 1 << 20)).stripTrailing();
  }

  void skipLine() {
    int next;
    do {
      next = next();
    } while (next != '\n' && (next != '\r' || peek() == '\n' || peek() == '\r'));
  }
}
