package dev.inquest.report;

/** The parts of a report. Each tracker puts them in its own order, under its own headings. */
public enum ReportSection {
  ANSWER("Summary"),
  COMMAND("Command"),
  INPUT("Reproducer"),
  VERSIONS("Versions tried"),
  ENVIRONMENT("Environment"),
  OUTPUT("Output"),
  STACK("Stack"),
  OTHER_STACKS("Other stacks"),
  OTHER_FAILURES("Other failures"),
  FINDINGS("Findings"),
  NOTES("Notes");

  private final String label;

  ReportSection(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
