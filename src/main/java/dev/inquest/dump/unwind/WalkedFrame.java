package dev.inquest.dump.unwind;

import dev.inquest.dump.snapshot.Registers;
import dev.inquest.model.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A frame that is really on a stack, before symbols have named it and added its inlined calls.
 *
 * @param registers those that are known in it; null for a gap
 */
public record WalkedFrame(Frame frame, @Nullable Registers registers) {}
