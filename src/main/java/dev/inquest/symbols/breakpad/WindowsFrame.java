package dev.inquest.symbols.breakpad;

import org.jspecify.annotations.Nullable;

/**
 * A {@code STACK WIN} record: how a 32-bit Windows function lays out its frame. Sizes are in bytes.
 *
 * @param program the postfix program that recovers the caller's registers, if it has one
 */
public record WindowsFrame(
    long parameterSize,
    long savedRegisterSize,
    long localSize,
    @Nullable String program,
    boolean allocatesBasePointer) {}
