package dev.inquest.demangle.spelling;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a qualified name. Lambdas, anonymous namespaces and the like have one spelling here,
 * whichever compiler named them.
 *
 * @param arguments its template or generic arguments, when it has a list of them
 */
public record NameComponent(String name, @Nullable List<String> arguments) {
  static final String ANONYMOUS_NAMESPACE = "(anonymous namespace)";
  static final String LAMBDA = "{lambda}";
  static final String UNNAMED = "{unnamed}";

  /** A lambda, closure, shim, unnamed type or impl block. */
  boolean isNameless() {
    return name.startsWith("{");
  }

  /** Whether it means nothing without the function or class that it is in. */
  boolean isLocal() {
    return isNameless() && !name.startsWith("{impl");
  }

  /** Rust's {@code <Type as Trait>}, or a type such as {@code <[T]>}. */
  boolean isQualifiedType() {
    return name.startsWith("<");
  }
}
