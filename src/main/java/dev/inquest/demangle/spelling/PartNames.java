package dev.inquest.demangle.spelling;

import java.util.List;

/** Gives one name to the things that each compiler and debugger spells in its own way. */
final class PartNames {
  private static final List<String> ANONYMOUS =
      List.of(
          "(anonymous namespace)",
          "`anonymous namespace'",
          "`anonymous-namespace'",
          "{anonymous}",
          "<unnamed>");
  private static final List<String> LAMBDAS =
      List.of("'lambda", "{lambda", "<lambda", "(lambda", "$_", "(anonymous class)");
  private static final List<String> UNNAMED =
      List.of("'unnamed", "{unnamed", "<unnamed", "(unnamed", "(anonymous ");

  private PartNames() {}

  /** Empty for a part to drop: a block's number, or Rust's hash. */
  static String normal(String name) {
    if (name.isEmpty()) {
      return name;
    }
    return switch (name.charAt(0)) {
      case '(', '{', '<', '`', '\'', '$' -> special(name);
      case 'h' -> name.length() == 17 && isHex(name, 1, 17) ? "" : name;
      case '_' -> name.startsWith("__l") && isNumber(name, 3, name.length()) ? "" : name;
      case '?', 'A', '0' -> isAnonymousKey(name) ? NameComponent.ANONYMOUS_NAMESPACE : name;
      default -> rustInPdb(name);
    };
  }

  /** Whether {@code ::<...>} at this place is a part, and not Rust's generic arguments. */
  static boolean isAngledPart(String text, int index) {
    return text.startsWith("<impl ", index)
        || text.startsWith("<lambda_", index)
        || text.startsWith("<lambda(", index)
        || text.startsWith("<lambda>", index)
        || text.startsWith("<unnamed", index);
  }

  /** MSVC's key for an anonymous namespace, which some tools print in place of it. */
  private static boolean isAnonymousKey(String name) {
    return name.startsWith("?A0x") || name.startsWith("A0x") || name.startsWith("0x");
  }

  private static String special(String name) {
    if (ANONYMOUS.contains(name)) {
      return NameComponent.ANONYMOUS_NAMESPACE;
    }
    if (name.charAt(0) == '`' && isNumber(name, 1, name.length() - 1)) {
      return "";
    }
    if (startsWithAny(name, LAMBDAS)) {
      return NameComponent.LAMBDA;
    }
    if (startsWithAny(name, UNNAMED)) {
      return NameComponent.UNNAMED;
    }
    return switch (name) {
      case "{{closure}}" -> "{closure}";
      case "{{vtable.shim}}" -> "{shim:vtable}";
      case "{{reify.shim}}" -> "{shim:reify}";
      case "{{constant}}" -> "{constant}";
      default -> name;
    };
  }

  /** PDBs have {@code closure$0} and {@code impl$3} where DWARF has braces. */
  private static String rustInPdb(String name) {
    int dollar = name.indexOf('$');
    if (dollar < 0 || !isNumber(name, dollar + 1, name.length())) {
      return name;
    }
    return switch (name.substring(0, dollar)) {
      case "closure", "closure_env", "impl", "async_fn", "async_block" ->
          "{" + name.replace('$', '#') + "}";
      default -> name;
    };
  }

  private static boolean startsWithAny(String name, List<String> starts) {
    for (String start : starts) {
      if (name.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  static boolean isNumber(String text, int from, int to) {
    return hasDigits(text, from, to, 10);
  }

  static boolean isHex(String text, int from, int to) {
    return hasDigits(text, from, to, 16);
  }

  private static boolean hasDigits(String text, int from, int to, int radix) {
    for (int i = from; i < to; i++) {
      if (Character.digit(text.charAt(i), radix) < 0) {
        return false;
      }
    }
    return from < to;
  }
}
