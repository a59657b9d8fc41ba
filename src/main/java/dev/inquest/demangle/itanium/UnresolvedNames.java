package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.MangledInput;

/** Reads the names in expressions that depend on a template parameter, such as {@code T::value}. */
final class UnresolvedNames {
  private UnresolvedNames() {}

  static Node read(ItaniumGrammar g, MangledInput in, boolean global) {
    if (!in.take("sr")) {
      return global ? Phrase.of("::#", base(g, in)) : base(g, in);
    }
    g.sawScopedExpression = true;
    if (g.scopesAreTypes) {
      return new CompoundName(g.types.type(), base(g, in));
    }
    boolean levels = in.take('N') || in.seesDigit();
    Node scope;
    if (in.seesDigit()) {
      scope = global ? Phrase.of("::#", simple(g)) : simple(g);
    } else {
      scope = withArguments(g, type(g, in));
    }
    while (levels && !in.take('E')) {
      scope = new CompoundName(scope, simple(g));
    }
    return new CompoundName(scope, base(g, in));
  }

  private static Node base(ItaniumGrammar g, MangledInput in) {
    if (in.seesDigit()) {
      return simple(g);
    }
    if (in.take("dn")) {
      return Phrase.of("~#", in.seesDigit() ? simple(g) : type(g, in));
    }
    in.take("on");
    return withArguments(g, g.names.operator(null));
  }

  private static Node type(ItaniumGrammar g, MangledInput in) {
    if (in.peek() == 'T') {
      return g.substitutable(g.templates.parameter());
    }
    return in.sees("Dt") || in.sees("DT")
        ? g.substitutable(g.types.decltype())
        : g.names.substitution();
  }

  private static Node simple(ItaniumGrammar g) {
    return withArguments(g, g.names.identifier());
  }

  private static Node withArguments(ItaniumGrammar g, Node name) {
    return g.in.peek() == 'I' ? g.names.instance(name, null) : name;
  }
}
