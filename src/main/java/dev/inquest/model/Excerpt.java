package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/** A piece of the input, with paste damage undone. */
public record Excerpt(String text, @Nullable Span span) {}
