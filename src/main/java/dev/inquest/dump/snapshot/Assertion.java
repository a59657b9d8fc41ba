package dev.inquest.dump.snapshot;

import dev.inquest.model.Location;
import org.jspecify.annotations.Nullable;

/** The message of a failed assertion, a heap check or a Rust panic. */
public record Assertion(String text, @Nullable Location location) {}
