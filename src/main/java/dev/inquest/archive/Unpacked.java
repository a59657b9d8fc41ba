package dev.inquest.archive;

import java.nio.file.Path;
import java.util.List;

/**
 * What came out of an archive.
 *
 * @param files none of which is an archive itself
 * @param problems what was damaged or left out
 */
public record Unpacked(List<Path> files, List<String> problems) {}
