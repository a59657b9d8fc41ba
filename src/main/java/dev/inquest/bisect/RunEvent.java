package dev.inquest.bisect;

/** What a run tells its listeners, on whichever thread is doing the work. */
public sealed interface RunEvent {
  /** Work between probes. {@code fraction} is negative when unknown. */
  record Activity(String text, double fraction) implements RunEvent {}

  record Started(Attempt attempt) implements RunEvent {}

  /** The probe waits for the user's verdict, which {@link Run#overrule} gives. */
  record Asking(Attempt attempt, String question) implements RunEvent {}

  record Finished(Trial trial) implements RunEvent {}

  /** The probe was ended, or went wrong, before it had a verdict. */
  record Dropped(Attempt attempt) implements RunEvent {}

  /** The run was paused or let go on, or a verdict was taken back. */
  record Changed() implements RunEvent {}
}
