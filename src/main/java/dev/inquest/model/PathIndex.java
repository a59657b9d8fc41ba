package dev.inquest.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The files of a tree, found by the longest suffix that they share with another machine's path. */
public final class PathIndex {
  private final Map<String, List<String>> byName = new HashMap<>();

  /**
   * @param paths those that share the most; empty when no file has the name
   * @param shared how many trailing parts they share with the foreign path
   * @param whole whether that is all of one of the two paths, so that nothing contradicts the match
   */
  public record Match(List<String> paths, int shared, boolean whole) {}

  /** The paths are relative, with forward slashes. */
  public PathIndex(Collection<String> paths) {
    for (String path : paths) {
      byName
          .computeIfAbsent(
              ForeignPaths.fileName(path).toLowerCase(Locale.ROOT), _ -> new ArrayList<>(1))
          .add(path);
    }
  }

  /** Letter case is ignored, as Windows tools print paths in lower case. */
  public Match find(String foreignPath) {
    List<String> wanted = parts(foreignPath);
    var best = new ArrayList<String>();
    int bestScore = 0;
    for (String path :
        wanted.isEmpty() ? List.<String>of() : byName.getOrDefault(wanted.getLast(), List.of())) {
      List<String> own = parts(path);
      int shared = 0;
      int most = Math.min(own.size(), wanted.size());
      while (shared < most
          && own.get(own.size() - 1 - shared).equals(wanted.get(wanted.size() - 1 - shared))) {
        shared++;
      }
      int score = 2 * shared + (shared == most ? 1 : 0);
      if (score > bestScore) {
        best.clear();
        bestScore = score;
      }
      if (score == bestScore) {
        best.add(path);
      }
    }
    return new Match(best, bestScore / 2, bestScore % 2 == 1);
  }

  private static List<String> parts(String path) {
    var parts = new ArrayList<String>();
    for (String part : path.toLowerCase(Locale.ROOT).replace('\\', '/').split("/")) {
      if (part.equals("..") && !parts.isEmpty()) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".") && !part.equals("..")) {
        parts.add(part);
      }
    }
    return parts;
  }
}
