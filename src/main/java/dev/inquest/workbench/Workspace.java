package dev.inquest.workbench;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Settings;

/** Where the use cases keep things, and the user's choices. */
public record Workspace(Folders folders, Settings settings) {
  public static Workspace load(Folders folders) {
    return new Workspace(folders, Settings.load(folders));
  }
}
