package dev.inquest.command;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Sorts the variables of cmake, configure and make by what their names say. */
final class Variables {
  private static final List<Map.Entry<Pattern, Purpose>> BY_NAME =
      List.of(
          rule("SANITIZ|COVERAGE|INSTRUMENTED|PROFDATA", Purpose.INSTRUMENTATION),
          rule("BUILD_TYPE|_LTO|OPTIMIZ|ASSERTIONS", Purpose.OPTIMISATION),
          rule("LINKER|LDFLAGS|^LIBS$", Purpose.LINKING),
          rule("^(CMAKE_\\w*|C|CXX|CPP|RUST)FLAGS", Purpose.CODE_GENERATION),
          rule("TARGET|TRIPLE|ARCHITECTURES|SYSTEM_(NAME|PROCESSOR)", Purpose.TARGET),
          rule("^CMAKE_INSTALL_|^DESTDIR$", Purpose.OUTPUTS),
          rule(
              "^(CC|CXX|LD|AR|CMAKE_(AR|NM|RANLIB))$|_COMPILER|EXECUTABLE|TOOLCHAIN|_CONFIG$",
              Purpose.PLUGINS),
          rule("DIR$|_PATH|_ROOT$|SYSROOT", Purpose.PATHS));

  private Variables() {}

  static Purpose purpose(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    for (var rule : BY_NAME) {
      if (rule.getKey().matcher(upper).find()) {
        return rule.getValue();
      }
    }
    return Purpose.FEATURES;
  }

  private static Map.Entry<Pattern, Purpose> rule(String pattern, Purpose purpose) {
    return Map.entry(Pattern.compile(pattern), purpose);
  }
}
