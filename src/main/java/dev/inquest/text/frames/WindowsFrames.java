package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code module!function}: the frames of WinDbg, Breakpad, and MSVC's library and compiler. */
final class WindowsFrames {
  private static final String WORD = "(?:\\h{8}`?\\h{8}|\\h{8})";
  private static final String DASHES = "-{8}(?:`-{8})?";

  private static final Shape WINDBG =
      Shape.of(
          "^(?:(\\h{2,4}+)\\s++)?(?:\\(Inline(?: Function)?\\)\\s++"
              + DASHES
              + "|"
              + WORD
              + "\\s++("
              + WORD
              + "))\\s++(?::\\s++)?(?:(?:"
              + WORD
              + "|"
              + DASHES
              + ")\\s++){0,4}+(?::\\s++)?");
  private static final Shape NUMBER =
      Shape.of(
          "^(?:(\\d{1,7}+)> (?:(\\S.*)\\((\\d++)\\): )?|#?(\\d{1,7}+):?\\s++|(?=0x)(0x\\h++)"
              + " |\\d[a-f] )");
  private static final Shape SITE =
      Shape.of("^([\\w.+-]++|[\\w. +-]+\\.(?:exe|dll|DLL|EXE))!(?=[^\\s!=(\\[])");
  private static final Shape MODULE_ONLY =
      Shape.of("^(?:([\\w.<>-]++) ?\\+ ?(0x\\h++)|(0x[\\h`]++))$");
  private static final Shape WINDBG_PLACE =
      Shape.of(" \\[([^\\[\\]]*?)(?:(?: @ | : |:)(\\d++)(?: \\+ 0x\\h++)?)?\\]$");
  private static final Shape FRAME_NOTE = Shape.of(" \\((?:FPO|CONV|TrapFrame)\\b.*$");
  private static final Shape BYTES = Shape.of("(?<=\\h) [bB]ytes$");
  private static final Shape BARE_ADDRESS = Shape.of("^(?:0x)?(" + WORD + ")(?:\\(\\))?$");

  private WindowsFrames() {}

  static @Nullable FrameLine read(String text) {
    if (!text.contains("!") && !text.contains("0x")) {
      return null;
    }
    MatchResult m = WINDBG.in(text);
    if (m != null) {
      var parts = new Parts(text.substring(m.end())).callerAddress(m.group(2));
      parts.frame.inlined(m.group(2) == null);
      String number = m.group(1) == null ? null : String.valueOf(Integer.parseInt(m.group(1), 16));
      return site(parts, true) == null ? null : parts.line(Layout.WINDOWS, number, Certainty.SURE);
    }
    m = NUMBER.in(text);
    var parts = new Parts(m == null ? text : text.substring(m.end()));
    Certainty certainty =
        site(
            parts,
            m != null && (m.group(1) != null || (m.group(4) != null && text.contains(" + 0x"))));
    if (certainty == null || m == null) {
      return certainty == null ? null : parts.line(Layout.WINDOWS, null, certainty);
    }
    if (m.group(2) != null) {
      parts.location(m.group(2), m.group(3), null);
    }
    if (m.group(5) != null) {
      parts.address(m.group(5));
    }
    return m.group(1) != null
        ? parts.line(Layout.STACKTRACE, m.group(1), Certainty.SURE)
        : parts.line(Layout.WINDOWS, m.group(4), certainty);
  }

  /** Reads {@code module!function}, with what each tool puts after it. */
  private static @Nullable Certainty site(Parts parts, boolean mayLackName) {
    MatchResult site = SITE.in(parts.rest);
    if (site == null) {
      parts.peel(FRAME_NOTE);
      MatchResult module = mayLackName ? MODULE_ONLY.in(parts.rest) : null;
      if (module == null) {
        return null;
      }
      parts
          .module(module.group(1))
          .address(module.group(3))
          .frame
          .offset(Numbers.hex(module.group(2)));
      return Certainty.SURE;
    }
    parts.module(site.group(1)).rest = parts.rest.substring(site.end());
    int length = parts.rest.length();
    MatchResult place = parts.peel(WINDBG_PLACE);
    if (place != null) {
      parts.location(place.group(1), place.group(2), null);
    }
    parts.peel(FRAME_NOTE);
    parts.peel(BYTES);
    boolean described = parts.rest.length() < length;
    MatchResult address = parts.peel(BARE_ADDRESS);
    if (address != null) {
      parts.address(address.group(1));
    }
    if (parts.rest.endsWith(":")
        || parts.rest.endsWith(".exe+0x0")
        || !(described || parts.rest.contains("+0x") || parts.isName())) {
      return null;
    }
    boolean likely = described || parts.rest.contains("+0x") || site.group(1).contains(".");
    parts.name();
    return likely || parts.rest.contains("::") ? Certainty.LIKELY : Certainty.FAINT;
  }
}
