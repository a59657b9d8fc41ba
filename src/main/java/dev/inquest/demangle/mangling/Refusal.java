package dev.inquest.demangle.mangling;

/** The name is invalid or past a limit, and stays as it was. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Has no stack trace, since ordinary text is full of words that start like a name. */
  public Refusal() {
    super(null, null, false, false);
  }
}
