package dev.inquest.source;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The source file that a frame points to.
 *
 * @param path within its repository or folder
 * @param origin where it was read, in a few words
 * @param doubt why it may not be the file that was compiled
 * @param onDisk the file that an editor can open
 * @param revision set when it was read from a commit
 */
public record SourceFile(
    String path,
    List<String> lines,
    String origin,
    @Nullable String doubt,
    @Nullable Path onDisk,
    @Nullable Revision revision) {
  public record Revision(Path repository, String commit) {}
}
