package dev.inquest.demangle.spelling;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The short and the canonical form of a C++ or Rust name. */
final class Paths {
  private static final Set<String> INLINE_NAMESPACES =
      Set.of(
          "__1",
          "__2",
          "__8",
          "__ndk1",
          "__Cr",
          "__u",
          "__cxx11",
          "__cxx1998",
          "_V2",
          "__fs",
          "__n4861");

  /** Itanium mangling has abbreviations for these, so demanglers print the alias. */
  private static final Set<String> STD_ALIASES = Set.of("string", "istream", "ostream", "iostream");

  private Paths() {}

  static String brief(NameParts parts) {
    List<NameComponent> path = essential(parts.path());
    boolean std = path.size() > 1 && path.getFirst().name().equals("std");
    int first = firstShown(path);
    var text = new StringJoiner("::", parts.lead(), "");
    if (std && first == 1) {
      first = 0;
    }
    for (int i = first; i < path.size(); i++) {
      NameComponent part = path.get(i);
      String name = part.isQualifiedType() ? TypeShortener.brief(part.name()) : briefName(part);
      if (i > 0 && isStructor(path, i)) {
        String owner = std ? alias(path.get(i - 1)) : path.get(i - 1).name();
        text.add(name.startsWith("~") ? "~" + owner : owner);
      } else if (std && !alias(part).equals(part.name())) {
        text.add(alias(part));
      } else {
        boolean bare = part.arguments() == null || part.isNameless();
        text.add(
            bare ? name : name + (name.endsWith("<") ? " " : "") + TypeShortener.ELIDED_ARGUMENTS);
      }
    }
    List<String> parameters = parts.parameters();
    return text + (parameters == null ? "" : parameters.isEmpty() ? "()" : "(…)");
  }

  static String canonical(NameParts parts) {
    List<NameComponent> path = essential(parts.path());
    String lead =
        parts.lead().endsWith("thunk to ") || parts.lead().startsWith("import ")
            ? ""
            : parts.lead();
    String table = path.size() > 1 ? itaniumLead(path.getLast().name()) : "";
    if (!table.isEmpty()) {
      path.removeLast();
    }
    var text = new StringJoiner("::", lead + table, "");
    for (NameComponent part : path) {
      String name = part.name();
      if (part.isNameless()) {
        text.add(nameless(name));
      } else if (name.indexOf('<') >= 0) {
        text.add(TypeShortener.canonical(name));
      } else {
        text.add(isAlias(path, part) ? "basic_" + name : name);
      }
    }
    return text.toString();
  }

  /** Rust has a module {@code std::string}, whose items are types. */
  private static boolean isAlias(List<NameComponent> path, NameComponent part) {
    return STD_ALIASES.contains(part.name())
        && path.getFirst().name().equals("std")
        && path.get(1).equals(part)
        && (path.size() < 3 || !Character.isUpperCase(path.get(2).name().charAt(0)));
  }

  /** Without the parts that only some compilers and libraries have. */
  private static List<NameComponent> essential(List<NameComponent> all) {
    List<NameComponent> path = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      String name = all.get(i).name();
      boolean scope = i < all.size() - 1;
      boolean noise =
          name.equals(NameComponent.ANONYMOUS_NAMESPACE)
              || INLINE_NAMESPACES.contains(name)
              || (name.startsWith("lts_20") && i == 1);
      boolean call =
          name.equals("operator()") && i > 0 && all.get(i - 1).name().equals(NameComponent.LAMBDA);
      if (!(scope && noise) && !call) {
        path.add(all.get(i));
      }
    }
    return path;
  }

  /** A member is shown from its class on. Other names keep their namespaces or modules. */
  private static int firstShown(List<NameComponent> path) {
    int name = 0;
    while (name + 1 < path.size() && !path.get(name + 1).isLocal()) {
      name++;
    }
    if (name == 0) {
      return 0;
    }
    NameComponent owner = path.get(name - 1);
    boolean isClass =
        owner.arguments() != null
            || Character.isUpperCase(owner.name().charAt(0))
            || isStructor(path, name);
    return isClass ? name - 1 : 0;
  }

  private static boolean isStructor(List<NameComponent> path, int index) {
    String name = path.get(index).name();
    NameComponent owner = path.get(index - 1);
    return name.startsWith("~")
        || name.equals("basic_" + owner.name())
        || (name.equals(owner.name()) && owner.arguments() != null);
  }

  private static String briefName(NameComponent part) {
    return part.name().indexOf('<') < 0
        ? part.name()
        : TypeShortener.withArguments(part.name(), TypeShortener.ELIDED_ARGUMENTS);
  }

  /** {@code string} for {@code basic_string<char, ...>}, and so on; else the part's own name. */
  private static String alias(NameComponent part) {
    List<String> arguments = part.arguments();
    if (!part.name().startsWith("basic_") || arguments == null || arguments.isEmpty()) {
      return part.name();
    }
    String stem = part.name().substring("basic_".length());
    return switch (arguments.getFirst()) {
      case "char" -> stem;
      case "wchar_t" -> "w" + stem;
      case "char8_t", "char16_t", "char32_t" ->
          stem.equals("string") || stem.equals("string_view")
              ? arguments.getFirst().replace("char", "u").replace("_t", stem)
              : part.name();
      default -> part.name();
    };
  }

  private static String nameless(String name) {
    if (name.startsWith("{closure") || name.startsWith("{async_")) {
      return "{closure}";
    }
    int number = name.indexOf('#');
    return number < 0 ? name : name.substring(0, number) + "}";
  }

  private static String itaniumLead(String msvcName) {
    return switch (msvcName) {
      case "`vftable'" -> "vtable for ";
      case "`RTTI Type Descriptor'" -> "typeinfo for ";
      default -> "";
    };
  }
}
