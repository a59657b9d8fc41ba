package dev.inquest.bisect;

/** What a run tells its listeners, on whichever thread is doing the work. */
public sealed interface RunEvent {
  /** Work between probes. {@code fraction} is negative when unknown. */
  record Activity(String text, double fraction) implements RunEvent {}

  /** The probe waits for the user's verdict, which {@link Run#overrule} gives. */
  record Asking(Attempt attempt, String question) implements RunEvent {}

  record Finished(Trial trial) implements RunEvent {}

  /** A probe began or was dropped, a verdict was taken back, or a pause began or ended. */
  record Changed() implements RunEvent {}
}
