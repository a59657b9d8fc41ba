package dev.inquest.issue;

import dev.inquest.model.ForeignPaths;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The programs that a recipe may run. Nothing else in a report is ever run. */
final class Programs {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:[\\w.]++-)*?(clang-cl|clang\\+\\+|clang|x?g\\+\\+|x?gcc|cc1plus|cc1|c\\+\\+|cc|opt|llc"
              + "|rustc|rustdoc|clippy-driver|cargo|ld\\.lld)"
              + "(?:[-_.]?(?:\\d[\\d.]*+|trunk|tk|nightly|main|master|git|head|dev|latest|new|mp"
              + "|snapshot|assertions?|debug|exe))*+");

  private static final Pattern CROSS =
      Pattern.compile(
          "((?:avr|msp430)\\b(?:-elf)?|[\\w.]++(?:-[\\w.]++){0,2}-(?:elf|linux|gnu|musl|eabi|android|mingw|darwin)[\\w.]*+)-(?:clang|gcc|g\\+\\+)");

  private Programs() {}

  /** Empty for any other program. */
  static String plain(String written) {
    String file = ForeignPaths.fileName(written).toLowerCase(Locale.ROOT);
    Matcher name = NAME.matcher(file);
    if (file.length() > 80 || !name.matches() || file.matches("\\w++-(?:opt|llc)\\b.*")) {
      return "";
    }
    return switch (name.group(1)) {
      case "xgcc", "cc1" -> "gcc";
      case "xg++", "cc1plus" -> "g++";
      default -> name.group(1);
    };
  }

  /**
   * The target in the name of a cross compiler, such as {@code arm-none-eabi-gcc}, unless it is
   * this machine's.
   */
  static Optional<String> crossTarget(String written) {
    Matcher cross = CROSS.matcher(ForeignPaths.fileName(written));
    return cross.lookingAt()
        ? Optional.of(cross.group(1)).filter(target -> !TargetGuess.isHost(target))
        : Optional.empty();
  }

  static boolean isRust(String program) {
    return program.matches("rustc|rustdoc|clippy-driver|cargo");
  }

  static boolean isGcc(String program) {
    return program.equals("gcc") || program.equals("g++");
  }

  static boolean compilesC(String program) {
    return program.matches("clang.*|gcc|g\\+\\+|cc|c\\+\\+");
  }
}
