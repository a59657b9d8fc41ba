package dev.inquest.demangle;

import dev.inquest.demangle.spelling.Spelling;

/**
 * A name that was demangled.
 *
 * @param mangled as it was written, with any prefix and suffix
 * @param full as LLVM's tools spell it, with a suffix in parentheses: {@code f(int) (.cold.1)}
 */
public record Name(String mangled, Scheme scheme, String full) {
  public enum Scheme {
    ITANIUM("Itanium C++"),
    MSVC("Microsoft C++"),
    RUST_V0("Rust v0"),
    RUST_LEGACY("Rust legacy"),
    SWIFT("Swift");

    private final String title;

    Scheme(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  /** See {@link Demangler#shortForm}. */
  public String shortForm() {
    return Spelling.of(full).shortForm();
  }
}
