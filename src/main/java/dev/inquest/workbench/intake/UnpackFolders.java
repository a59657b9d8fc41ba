package dev.inquest.workbench.intake;

import dev.inquest.platform.Folders;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.io.FileUtils;

/** Folders for what a command unpacks, which are deleted when it ends. */
public final class UnpackFolders {
  /** A killed command leaves its folder; so does Windows, while a file in it is mapped. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

  private UnpackFolders() {}

  public static Path folder(Folders folders, String name) {
    Path root = folders.cache().resolve("unpacked");
    Path folder = root.resolve(name);
    if (!folder.toFile().exists()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> clear(root.toFile(), folder.toFile())));
    }
    return folder;
  }

  private static void clear(File root, File own) {
    FileUtils.deleteQuietly(own);
    long limit = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
    File[] abandoned = root.listFiles(other -> other.lastModified() < limit);
    for (int i = 0; abandoned != null && i < abandoned.length; i++) {
      FileUtils.deleteQuietly(abandoned[i]);
    }
  }
}
