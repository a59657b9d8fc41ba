package dev.inquest.cases;

import java.nio.file.Path;
import java.util.List;

/**
 * Many logs and dumps, sorted by bug.
 *
 * @param files how many were looked at
 * @param clean those that hold no failure
 * @param problems a sentence for each that could not be read
 */
public record Batch(int files, List<Bug> bugs, List<Path> clean, List<String> problems) {}
