package dev.inquest.source;

import dev.inquest.model.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names under which a repository may know the build that a report is of, the most exact first.
 */
final class ReportedRevisions {
  private static final Pattern RUSTC_PATH =
      Pattern.compile("[\\\\/]rustc(?:-dev)?[\\\\/]([0-9a-f]{40})[\\\\/]");
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,40}");
  // Not 19.0.0git or 1.97.0-nightly: those are no release, so no tag is their source.
  private static final Pattern RELEASE =
      Pattern.compile("(\\d+\\.\\d+(?:\\.\\d+)?(?:-rc\\d)?)(?:[-+~]\\d.*)?");

  private ReportedRevisions() {}

  static List<String> of(@Nullable Tool tool, String reportedPath) {
    var names = new ArrayList<String>();
    var inPath = RUSTC_PATH.matcher(reportedPath);
    if (inPath.find()) {
      names.add(inPath.group(1));
    }
    if (tool != null && tool.commit() != null && HASH.matcher(tool.commit()).matches()) {
      names.add(tool.commit());
    }
    var release = RELEASE.matcher(tool == null || tool.version() == null ? "" : tool.version());
    if (tool != null && release.matches()) {
      String version = release.group(1);
      names.add(
          switch (tool.name()) {
            case "rustc", "clippy" -> version;
            case "gcc" -> "releases/gcc-" + version;
            case "swift" -> "swift-" + version + "-RELEASE";
            default -> "llvmorg-" + version;
          });
    }
    return names;
  }
}
