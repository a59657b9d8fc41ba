package dev.inquest.triage.stack;

import dev.inquest.model.Frame;
import org.jspecify.annotations.Nullable;

/**
 * One of the frames that say where a failure happened.
 *
 * @param name spelled alike for every build; null for an unnamed frame
 * @param shared whether so much code calls the function that it does not tell bugs apart
 */
public record TrailFrame(Frame frame, @Nullable String name, boolean shared) {}
