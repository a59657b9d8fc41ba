package dev.inquest.model.search;

/** What a run tells its listeners, on whichever thread is doing the work. */
public sealed interface RunEvent {
  /** Work between probes. {@code fraction} is negative when unknown. */
  record Activity(String text, double fraction) implements RunEvent {}

  /** The probe waits for the user to overrule it with a verdict. */
  record Asking(ProbeStatus probe, String question) implements RunEvent {}

  record Finished(ProbeResult result) implements RunEvent {}

  /** A probe began or was dropped, a verdict was taken back, or a pause began or ended. */
  record Changed() implements RunEvent {}
}
