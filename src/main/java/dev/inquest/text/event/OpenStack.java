package dev.inquest.text.event;

import dev.inquest.text.frames.FrameLine;

/** The stack that the next frame may belong to. */
final class OpenStack {
  final Event event;
  final Stack stack;
  FrameLine last;

  /** The last line that was part of it. */
  int line;

  /** Whether a blank line may come before the next frame. */
  boolean spaced = true;

  OpenStack(Event event, Stack stack, FrameLine first) {
    this.event = event;
    this.stack = stack;
    this.last = first;
  }
}
