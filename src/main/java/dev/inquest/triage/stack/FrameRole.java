package dev.inquest.triage.stack;

/** The part that a frame plays in a stack. */
public enum FrameRole {
  /** Ran after the fault: handlers, assertion and panic machinery, stack printers. */
  HANDLING,
  /** Run times, containers and pass managers. */
  LIBRARY,
  OWN,
  START_UP,
  /** A guess from the stack's contents. */
  SCANNED
}
