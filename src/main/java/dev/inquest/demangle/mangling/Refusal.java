package dev.inquest.demangle.mangling;

/** The name is invalid or exceeds a limit, and is left mangled. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Has no stack trace, since ordinary text is full of words that start like a name. */
  public Refusal() {
    super(null, null, false, false);
  }
}
