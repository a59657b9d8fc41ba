package dev.inquest.triage.stack;

/** What {@code frames.rules} can say of a frame. */
enum FrameKind {
  /** Raises or delivers the failure, so all above it is crash handling too. */
  BOUNDARY(FrameRole.HANDLING),
  /** A boundary that programs reach through a reporting function of their own. */
  ABORT(FrameRole.HANDLING),
  HANDLING(FrameRole.HANDLING),
  /**
   * Named like a signal handler. It is the program's own logic unless crash handling lies below it.
   */
  MAYBE_HANDLER(FrameRole.OWN),
  /** Named like an error reporter. It is the program's own logic unless it calls {@code abort}. */
  MAYBE_REPORTER(FrameRole.OWN),
  LIBRARY(FrameRole.LIBRARY),
  /** The C library, whose unnamed frames may be a signal's trampoline. */
  SYSTEM(FrameRole.LIBRARY),
  /** Runs passes or queries. What lies below it is the same for every bug. */
  DISPATCH(FrameRole.LIBRARY),
  /**
   * A helper such as {@code Value::getType}, with so many callers that the caller identifies the
   * bug.
   */
  SHARED(FrameRole.OWN),
  /** Own logic under the name of the nearest exported function. Only its address counts. */
  MISNAMED(FrameRole.OWN),
  OWN(FrameRole.OWN),
  START_UP(FrameRole.START_UP),
  /** A guess, or a frame whose name the text cuts short. */
  SCANNED(FrameRole.SCANNED);

  final FrameRole role;

  FrameKind(FrameRole role) {
    this.role = role;
  }

  boolean isBoundary() {
    return this == BOUNDARY || this == ABORT;
  }
}
