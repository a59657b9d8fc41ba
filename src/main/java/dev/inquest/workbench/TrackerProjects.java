package dev.inquest.workbench;

import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.UserError;
import dev.inquest.report.tracker.Tracker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The address of the project that the user last reported to, on each tracker that has many. */
public record TrackerProjects(Folders folders) {
  public String last(Tracker tracker) {
    try {
      return Files.readString(file(tracker)).strip();
    } catch (IOException _) {
      return "";
    }
  }

  public void remember(Tracker tracker, String project) {
    try {
      AtomicFiles.write(file(tracker), project);
    } catch (IOException e) {
      throw UserError.cannot("save the project's address", e);
    }
  }

  private Path file(Tracker tracker) {
    return folders.config().resolve("trackers").resolve(tracker.id());
  }
}
