package dev.inquest.demangle.itanium;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Plain text, most often an identifier that is still in the input. */
final class Word extends Node {
  static final Word EMPTY = new Word("");

  private final byte[] bytes;
  private final int from;
  private final int to;

  Word(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
  }

  Word(String text) {
    bytes = text.getBytes(UTF_8);
    from = 0;
    to = bytes.length;
  }

  String text() {
    return new String(bytes, from, to - from, UTF_8);
  }

  @Override
  void left(Printer p) {
    p.out.add(bytes, from, to);
  }

  @Override
  Node baseName() {
    return this;
  }
}
