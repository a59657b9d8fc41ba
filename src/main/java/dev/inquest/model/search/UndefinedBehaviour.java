package dev.inquest.model.search;

import dev.inquest.model.Invocation;
import dev.inquest.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * The program is at fault, not the compiler.
 *
 * @param command the build that shows it
 * @param what the sanitizer's message; null when only an option that defines the behaviour cures it
 * @param option that option
 * @param line the source at {@code place}
 */
public record UndefinedBehaviour(
    Invocation command,
    @Nullable String what,
    @Nullable String option,
    @Nullable Location place,
    @Nullable String line)
    implements Conclusion {}
