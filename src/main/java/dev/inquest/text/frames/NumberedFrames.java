package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * The frames that start {@code #3 0x7f12}: LLVM, gdb, the sanitizers, systemd, eu-stack and
 * Chromium. Git drops lines that start with {@code #}, so people remove or replace it.
 */
final class NumberedFrames {
  private static final Shape START =
      Shape.of(
          "^([#(\\[]?)\\s?(\\d{1,7}+)[):.\\]]?(?:\\s++(0x\\h++|0000\\h{12})\\b:?)?(?:\\s++(in\\b)?|$)");
  private static final Shape ARGUMENTS =
      Shape.of(
          "(?:^| )\\( ?(?:[\\w$#.:]++(?:@entry)?=|\\.\\.\\.\\)|\\)(?= at | from |$)|<error"
              + " |<optimized)");
  private static final Shape TRIMMED_ARGUMENTS = Shape.of("^[^*&:<]*+$");
  private static final Shape LIBRARY =
      Shape.of("(?:(?<=\\)) (?:from|at) | - (?=/|[\\w.+-]++$))(\\S.*)$");
  private static final Shape NOTE =
      Shape.of(" ?(?:<null>|\\(<unknown module>\\)|\\(discriminator \\d++\\)|\\(inlined\\))$");
  private static final Shape CALL = Shape.of("^[\\w:~.<>]++\\(\\)$");
  private static final Shape ACTIVATION = Shape.of("^- 1\\s++");

  /** On Windows, a symbolizer that fails echoes what it was asked: modules and offsets. */
  private static final Shape UNREAD =
      Shape.of("^\"?([A-Za-z]:\\\\.*?\\.(?:exe|dll|EXE|DLL))\"? (0x\\h++)(?: |$)");

  private NumberedFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null) {
      return null;
    }
    boolean hashed = start.group(1).equals("#");
    boolean addressed = start.group(3) != null;
    var parts = new Parts(ACTIVATION.remove(text.substring(start.end()))).address(start.group(3));
    if (parts.rest.equals("<signal handler called>")) {
      return parts.name().line(Layout.GDB, start.group(2), Certainty.SURE);
    }
    MatchResult unread = UNREAD.in(parts.rest);
    if (unread != null && addressed) {
      parts.module(unread.group(1)).frame.offset(Numbers.hex(unread.group(2)));
      return parts.line(Layout.LLVM, start.group(2), Certainty.SURE);
    }
    boolean sanitized = start.group(4) != null || text.contains("  (") || text.contains("<null>");
    Layout layout = describe(parts, sanitized ? Layout.SANITIZER : Layout.LLVM);
    boolean named = parts.isName();
    boolean bare = parts.rest.isEmpty();
    if (layout == null) {
      // "1. init()" is a list of steps more often than a stack.
      boolean called = CALL.isIn(parts.rest) && !text.startsWith(".", start.end(2));
      if (addressed ? !named && !hashed : !named || bare || !(hashed || called)) {
        return null;
      }
      boolean wide = addressed && start.group(3).length() > 12;
      Certainty certainty =
          wide && named && (hashed || parts.rest.contains("::"))
              ? Certainty.SURE
              : called || (named && addressed && (hashed || start.group(4) != null))
                  ? Certainty.LIKELY
                  : Certainty.FAINT;
      return parts
          .name()
          .line(sanitized ? Layout.SANITIZER : Layout.LLVM, start.group(2), certainty);
    }
    if (!addressed && (!named || (bare && !hashed))) {
      return null;
    }
    return parts
        .name()
        .line(
            !addressed && layout == Layout.LLVM ? Layout.SANITIZER : layout,
            start.group(2),
            addressed || (hashed && layout == Layout.GDB) ? Certainty.SURE : Certainty.LIKELY);
  }

  /** Peels all but the name. Returns the layout that this showed, or null if there was nothing. */
  static @Nullable Layout describe(Parts parts, Layout usual) {
    boolean spaced = parts.rest.contains(" + 0x");
    parts.peelBuildId();
    boolean found = parts.peel(NOTE) != null;
    Layout layout = usual;
    if (parts.peelModule()) {
      found = true;
      layout = spaced ? Layout.ELFUTILS : usual;
      parts.peel(NOTE);
    }
    MatchResult arguments = ARGUMENTS.in(parts.rest);
    boolean introduced = parts.rest.contains(") at ");
    boolean located = parts.peelLocation();
    MatchResult library = located ? null : parts.peel(LIBRARY);
    if (library != null) {
      parts.module(library.group(1));
      layout = Layout.ELFUTILS;
    }
    if (arguments != null && arguments.start() < parts.rest.length()) {
      parts.keep(arguments.start());
      return Layout.GDB;
    }
    if (introduced && parts.peelGroup(TRIMMED_ARGUMENTS) != null) {
      return Layout.GDB;
    }
    return found || located || library != null ? layout : null;
  }
}
