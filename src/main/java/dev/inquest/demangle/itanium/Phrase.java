package dev.inquest.demangle.itanium;

/** Fixed text with other nodes in it, each in the place of a {@code #}. */
final class Phrase extends Node {
  private final Precedence precedence;
  private final String format;
  private final Node[] parts;
  private final Node baseName;

  private Phrase(Precedence precedence, Node baseName, String format, Node[] parts) {
    this.precedence = precedence;
    this.baseName = baseName;
    this.format = format;
    this.parts = parts;
  }

  static Node of(String format, Node... parts) {
    return new Phrase(Precedence.PRIMARY, Word.EMPTY, format, parts);
  }

  static Node of(Precedence precedence, String format, Node... parts) {
    return new Phrase(precedence, Word.EMPTY, format, parts);
  }

  /** A name with something added to it, which its constructors do not repeat. */
  static Node named(Node name, String format, Node... parts) {
    return new Phrase(Precedence.PRIMARY, name.baseName(), format, parts);
  }

  @Override
  void left(Printer p) {
    int next = 0;
    for (int i = 0; i < format.length(); i++) {
      char c = format.charAt(i);
      if (c == '#') {
        p.print(parts[next++]);
      } else {
        p.brackets += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        p.out.add(c);
      }
    }
  }

  @Override
  Node baseName() {
    return baseName;
  }

  @Override
  Precedence precedence() {
    return precedence;
  }
}
