package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/**
 * A name that a failure is about: the function being compiled, or a symbol that did not link.
 *
 * @param raw as the report spells it
 * @param demangled the full spelling; equal to {@code raw} when that is not mangled
 */
public record Symbol(String raw, String demangled, Role role, @Nullable Span span) {
  public enum Role {
    /** What the compiler was working on: the user's own name, not a part of the bug. */
    SUBJECT,
    UNDEFINED,
    DUPLICATE
  }
}
