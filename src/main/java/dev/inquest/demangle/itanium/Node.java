package dev.inquest.demangle.itanium;

/**
 * A piece of a name. A type is printed in two halves, since C++ writes some types around what they
 * declare: {@code void (*} and {@code )(int)}.
 */
abstract class Node {
  abstract void left(Printer p);

  void right(Printer p) {}

  /** Whether there is a right half. */
  boolean wraps(Printer p) {
    return false;
  }

  /** What it stands for where it is being printed: a pack's current element, or else itself. */
  Node resolve(Printer p) {
    return this;
  }

  /** The unqualified name, which a constructor repeats. */
  Node baseName() {
    return Word.EMPTY;
  }

  Precedence precedence() {
    return Precedence.PRIMARY;
  }
}
