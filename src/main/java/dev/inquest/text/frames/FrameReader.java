package dev.inquest.text.frames;

import dev.inquest.model.Frame;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Tries each layout on a line. */
public final class FrameReader {
  private interface Reader {
    @Nullable FrameLine read(String text);
  }

  // Layouts that are easy to tell come before those that would take almost anything.
  private static final List<Reader> NUMBERED =
      List.of(
          LldbFrames::read,
          AndroidFrames::read,
          SymbolListFrames::read,
          DbgHelpFrames::read,
          WindowsFrames::read,
          SwiftFrames::read,
          ColumnFrames::read,
          StacktraceFrames::read,
          RustFrames::read,
          NumberedFrames::read);
  private static final List<Reader> UNNUMBERED =
      List.of(
          SymbolListFrames::read,
          StudioFrames::read,
          WindowsFrames::read,
          ValgrindFrames::read,
          JvmFrames::read,
          AndroidFrames::read,
          LooseFrames::read);

  private static final Shape PLACE_ALONE =
      Shape.of(
          "^(?:at |from |\\(inlined by\\) )?[(\\[]?"
              + "((?:[A-Za-z]:[\\\\/]|/)[^:()]*+(?:\\(x86\\)[^:()]*+)?|[^\\s:]++)"
              + "(?::(\\d++)(?::(\\d++))?)?[)\\]]?(?: \\(discriminator \\d++\\))?$");
  private static final Shape STUDIO_PLACE = Shape.of("^at ([A-Za-z]:\\\\.+)\\((\\d++)\\)$");
  private static final Shape LIBRARY = Shape.of("^from |\\.(?:so[.\\d]*+|dylib|dll)$");

  private FrameReader() {}

  /** Literals that a stack with no header is likely to hold; see {@code Dialect.anchors}. */
  public static List<String> anchors() {
    var anchors =
        new ArrayList<>(List.of("#1  0x0", " 1# 0x0", ") [0x7f", ".dll!Rtl", "ntdll!Rtl"));
    for (char digit : "0123456789abcdef".toCharArray()) {
      anchors.addAll(List.of(" #1 0x" + digit, "\n#1 0x" + digit, ")[0x7f" + digit));
    }
    return anchors;
  }

  public static @Nullable FrameLine read(String text) {
    if (text.length() < 4) {
      return null;
    }
    char first = text.charAt(0);
    boolean numbered =
        "#([*".indexOf(first) >= 0 || Character.isDigit(first) || text.startsWith("frame ");
    FrameLine frame = numbered ? first(NUMBERED, text) : null;
    return frame != null ? frame : first(UNNUMBERED, text);
  }

  private static @Nullable FrameLine first(List<Reader> readers, String text) {
    for (Reader reader : readers) {
      FrameLine frame = reader.read(text);
      if (frame != null) {
        return frame;
      }
    }
    return null;
  }

  /** The frame with the file or library that stands alone on a later line; null if none does. */
  public static @Nullable Frame placed(Frame frame, String text) {
    MatchResult studio = STUDIO_PLACE.in(text);
    if (studio != null) {
      return frame.toBuilder()
          .location(Numbers.location(studio.group(1), studio.group(2), null))
          .build();
    }
    MatchResult place = frame.location() == null ? PLACE_ALONE.in(text) : null;
    if (place == null) {
      return null;
    }
    String path = place.group(1);
    if (place.group(2) == null && LIBRARY.isIn(text)) {
      return frame.toBuilder().module(path).build();
    }
    boolean introduced = text.startsWith("at ");
    boolean isPath = path.contains(".") || path.contains("/") || path.contains("\\");
    if (place.group(2) == null
        ? !(introduced && isPath)
        : !(introduced || isPath || path.startsWith("??"))) {
      return null;
    }
    return new Parts("", frame.toBuilder())
        .location(path, place.group(2), place.group(3))
        .frame
        .build();
  }

  /** A frame of a function that is given by name alone. */
  public static Frame.Builder named(String function) {
    return new Parts(function).name().frame;
  }
}
