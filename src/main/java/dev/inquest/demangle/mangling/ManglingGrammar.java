package dev.inquest.demangle.mangling;

/** One mangling scheme. An instance is reused from name to name, by one thread. */
public interface ManglingGrammar {
  /**
   * Reads a name from the input and writes its spelling. What follows the name is left unread.
   *
   * @throws Refusal if the input does not start with a valid name
   */
  void demangle();
}
