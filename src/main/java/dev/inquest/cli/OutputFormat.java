package dev.inquest.cli;

/** The values of {@code --format}. */
enum OutputFormat {
  TEXT,
  JSON
}
