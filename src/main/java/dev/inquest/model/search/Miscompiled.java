package dev.inquest.model.search;

import org.jspecify.annotations.Nullable;

/** The part of a program that is compiled wrongly, as far as it is known. */
public record Miscompiled(@Nullable String file, @Nullable String function) implements Conclusion {}
