package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.compiler.local.Compilation;

/** A compilation that is known to fail, and how it does. */
public record Failing(Compilation compilation, Symptom symptom) {
  public Failing with(Compilation other) {
    return new Failing(other, symptom);
  }
}
