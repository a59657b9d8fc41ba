package dev.inquest.model.search;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One run of a compiler's pass.
 *
 * @param number as {@code -opt-bisect-limit} counts; 0 for a pass that no limit can skip
 * @param unit what it ran on, in LLVM's words; empty when that is not known
 */
public record Pass(int number, String name, String unit) {
  /**
   * {@code function (f)}, {@code loop %x in function f}, the SCC {@code (f)}, or just {@code f}.
   */
  private static final Pattern FUNCTION =
      Pattern.compile(
          "(?:function )?\\((?!.*, )(.+)\\)|.* in function \\(?([^\\s()]+)\\)?|([^\\s\\[]\\S*)");

  public String title() {
    return unit.isEmpty() ? name : name + " on " + unit;
  }

  /** The linker's name of the one function that it ran on. */
  public Optional<String> function() {
    Matcher match = FUNCTION.matcher(unit);
    return match.matches()
        ? IntStream.rangeClosed(1, 3).mapToObj(match::group).filter(Objects::nonNull).findFirst()
        : Optional.empty();
  }
}
