package dev.inquest.dump.snapshot;

import dev.inquest.model.Location;
import org.jspecify.annotations.Nullable;

/** What a program said as it gave up. */
public record Assertion(String text, @Nullable Location location) {}
