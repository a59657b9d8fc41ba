package dev.inquest.report.redact;

/** As much of C, Rust and IR as redaction needs, judged from one line. */
final class SourceText {
  private static final int LOOK_BACK = 500;

  private SourceText() {}

  static boolean isInStringOrComment(String source, int at) {
    String line = lineBefore(source, at);
    return line.chars().filter(c -> c == '"').count() % 2 == 1
        || line.contains("//")
        || line.contains("/*")
        || line.startsWith("* ")
        || line.startsWith(";");
  }

  /** Whether the code proper, and not just a directive, holds the identifier. */
  static boolean uses(String source, String name) {
    for (int at = source.indexOf(name); at >= 0; at = source.indexOf(name, at + name.length())) {
      if (!isWordPart(source, at - 1)
          && !isWordPart(source, at + name.length())
          && !lineBefore(source, at).startsWith("#")
          && !isInStringOrComment(source, at)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWordPart(String source, int at) {
    return at >= 0 && at < source.length() && Character.isJavaIdentifierPart(source.charAt(at));
  }

  private static String lineBefore(String source, int at) {
    String before = source.substring(Math.max(0, at - LOOK_BACK), at);
    return before.substring(before.lastIndexOf('\n') + 1).stripLeading();
  }
}
