package dev.inquest.binary;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part of a file that is parsed once, when first needed. A corrupt part also fails only once. */
public final class Lazy<T> {
  private final Supplier<T> parser;
  private volatile @Nullable T value;
  private @Nullable MalformedData failure;

  public Lazy(Supplier<T> parser) {
    this.parser = parser;
  }

  public T get() {
    T known = value;
    return known != null ? known : parse();
  }

  private synchronized T parse() {
    if (failure != null) {
      throw failure;
    }
    try {
      T known = value;
      if (known == null) {
        known = parser.get();
        value = known;
      }
      return known;
    } catch (MalformedData e) {
      failure = e;
      throw e;
    }
  }
}
