package dev.inquest.dump.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * A thread as the dump holds it.
 *
 * @param name empty when it has none
 * @param registers null when the dump lacks them
 */
public record DumpedThread(long id, String name, @Nullable Registers registers) {}
