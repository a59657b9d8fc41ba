package dev.inquest.issue;

import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Span;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Code from a report, as a file.
 *
 * @param name a relative path with forward slashes, which cannot leave the folder that it is put in
 * @param span where the report has it; null for a file that the user wrote
 */
public record CodeFile(String name, FileType language, String text, @Nullable Span span) {
  private static final Pattern PART = Pattern.compile("\\w[\\w.+-]{0,99}(?<!\\.)");
  private static final Pattern DEVICE =
      Pattern.compile("(?i)(?:con|prn|aux|nul|com\\d|lpt\\d)(?:\\..*)?");

  public CodeFile {
    if (!name.equals(safeName(name))) {
      throw new UserError(name + " is not a plain, relative file name");
    }
  }

  /** The longest tail of a path that is a safe relative name on every system. */
  static String safeName(String path) {
    String[] parts = path.split("[/\\\\]", -1);
    String last = parts[parts.length - 1].replaceAll("[^\\w.+-]|^[.+-]|\\.$", "_");
    last =
        last.isEmpty() || (Host.CURRENT == Host.WINDOWS && DEVICE.matcher(last).matches())
            ? "_" + last
            : last;
    var name =
        new StringBuilder(
            last.substring(Math.max(0, last.length() - 100)).replaceFirst("^\\W", "_"));
    boolean relative = !path.matches("(?s)(?:[/\\\\~]|\\w:).*");
    for (int at = parts.length - 2; relative && at >= Math.max(0, parts.length - 8); at--) {
      if (!PART.matcher(parts[at]).matches()) {
        break;
      }
      name.insert(0, parts[at] + "/");
    }
    return name.toString();
  }

  public CodeFile withText(String edited) {
    return new CodeFile(name, language, edited, span);
  }

  CodeFile named(String other) {
    return new CodeFile(safeName(other), language, text, span);
  }

  /** The name without its folders and extension. */
  String stem() {
    return ForeignPaths.fileName(name).replaceFirst("\\.[^.]*$", "");
  }
}
