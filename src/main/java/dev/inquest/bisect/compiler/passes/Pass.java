package dev.inquest.bisect.compiler.passes;

import dev.inquest.demangle.Demangler;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One run of a pass, as {@code -opt-bisect-limit} numbers them.
 *
 * @param unit what it ran on; empty when that is not known
 */
record Pass(int number, String name, String unit) {
  private static final Pattern LINE =
      Pattern.compile("BISECT: running pass \\((\\d{1,9})\\) (.+?)(?: on (.*))?");
  private static final Pattern SYMBOL = Pattern.compile("_[ZR][\\w$.]++|\\?[^\\s()]++");

  static Optional<Pass> ofLine(String line) {
    Matcher matcher = LINE.matcher(line);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    String unit = matcher.group(3);
    return Optional.of(
        new Pass(Integer.parseInt(matcher.group(1)), matcher.group(2), unit == null ? "" : unit));
  }

  /** In LLVM's own words. */
  String title() {
    return unit.isEmpty() ? name : name + " on " + unit;
  }

  /** With a C++ or Rust function's name made readable. */
  String readable() {
    return SYMBOL
        .matcher(title())
        .replaceAll(symbol -> Matcher.quoteReplacement(Demangler.shortForm(symbol.group())));
  }

  /** The function, for a pass of the back end. */
  Optional<String> function() {
    int start = unit.indexOf("function (");
    return start < 0 || !unit.endsWith(")")
        ? Optional.empty()
        : Optional.of(unit.substring(start + "function (".length(), unit.length() - 1));
  }
}
