package dev.inquest.demangle.itanium;

import org.jspecify.annotations.Nullable;

/** The types that are written around another type. */
final class Declarators {
  private Declarators() {}

  abstract static class Derived extends Node {
    final Node inner;

    Derived(Node inner) {
      this.inner = inner;
    }

    @Override
    void right(Printer p) {
      p.right(inner);
    }

    @Override
    boolean wraps(Printer p) {
      p.budget.enter();
      boolean wraps = inner.wraps(p);
      p.budget.leave();
      return wraps;
    }
  }

  static final class Qualified extends Derived {
    private final String qualifiers;

    Qualified(Node type, String qualifiers) {
      super(type);
      this.qualifiers = qualifiers;
    }

    @Override
    void left(Printer p) {
      p.left(inner);
      p.out.add(qualifiers);
    }
  }

  /** A pointer or a reference. */
  static final class Pointer extends Derived {
    /** The letter that mangles it: P, R for {@code &} or O for {@code &&}. */
    private final int kind;

    Pointer(Node target, int kind) {
      super(target);
      this.kind = kind;
    }

    @Override
    void left(Printer p) {
      Pointer collapsed = collapse(p);
      if (collapsed != this) {
        p.left(collapsed);
        return;
      }
      p.left(inner);
      Node target = unqualified(inner, p);
      if (target instanceof Array) {
        p.out.add(" (");
      } else if (target instanceof Function) {
        p.out.add('(');
      }
      p.out.add(kind == 'P' ? '*' : '&');
      if (kind == 'O') {
        p.out.add('&');
      }
    }

    @Override
    void right(Printer p) {
      Pointer collapsed = collapse(p);
      if (collapsed != this) {
        p.right(collapsed);
        return;
      }
      if (needsParentheses(inner, p)) {
        p.out.add(')');
      }
      p.right(inner);
    }

    /** A reference to a reference is one reference, an rvalue one only if both are. */
    private Pointer collapse(Printer p) {
      if (kind != 'P' && inner.resolve(p) instanceof Pointer other && other.kind != 'P') {
        return kind == 'O' || other.kind == 'R' ? other : new Pointer(other.inner, 'R');
      }
      return this;
    }
  }

  static final class MemberPointer extends Derived {
    private final Node owner;

    MemberPointer(Node owner, Node member) {
      super(member);
      this.owner = owner;
    }

    @Override
    void left(Printer p) {
      p.left(inner);
      p.out.add(needsParentheses(inner, p) ? '(' : ' ');
      p.print(owner);
      p.out.add("::*");
    }

    @Override
    void right(Printer p) {
      p.out.add(needsParentheses(inner, p) ? ")" : "");
      p.right(inner);
    }
  }

  static final class Array extends Derived {
    private final Node size;

    Array(Node size, Node element) {
      super(element);
      this.size = size;
    }

    @Override
    void left(Printer p) {
      p.left(inner);
    }

    @Override
    void right(Printer p) {
      p.out.add(p.out.last() == ']' ? "[" : " [");
      p.print(size);
      p.out.add(']');
      p.right(inner);
    }

    @Override
    boolean wraps(Printer p) {
      return true;
    }
  }

  /** A function's type or, with a name, a function. */
  static final class Function extends Node {
    private final @Nullable Node result;
    private final @Nullable Node name;
    private final Node[] parameters;
    private final String qualifiers;
    private final Node trailer;

    /** The trailer is an exception specification, attributes or constraints. */
    Function(
        @Nullable Node result,
        @Nullable Node name,
        Node[] parameters,
        String qualifiers,
        Node trailer) {
      this.result = result;
      this.name = name;
      this.parameters = parameters;
      this.qualifiers = qualifiers;
      this.trailer = trailer;
    }

    @Override
    void left(Printer p) {
      if (result != null) {
        p.left(result);
        if (name == null || !result.wraps(p)) {
          p.out.add(' ');
        }
      }
      if (name != null) {
        p.print(name);
      }
    }

    @Override
    void right(Printer p) {
      p.parenthesised(parameters);
      if (result != null) {
        p.right(result);
      }
      p.out.add(qualifiers);
      p.print(trailer);
    }

    @Override
    boolean wraps(Printer p) {
      return true;
    }
  }

  /** A lambda's template parameter: {@code typename $T} or {@code int (*$N)()}. */
  static final class Parameter extends Derived {
    private final Node name;

    Parameter(Node type, Node name) {
      super(type);
      this.name = name;
    }

    Parameter asPack() {
      return new Parameter(inner, Phrase.of("...#", name));
    }

    @Override
    void left(Printer p) {
      p.left(inner);
      p.out.add(inner.wraps(p) ? "" : " ");
      p.print(name);
    }
  }

  private static boolean needsParentheses(Node target, Printer p) {
    Node type = unqualified(target, p);
    return type instanceof Array || type instanceof Function;
  }

  /** The left half has been printed by now, which bounds this loop. */
  private static Node unqualified(Node type, Printer p) {
    Node bare = type.resolve(p);
    while (bare instanceof Qualified qualified) {
      bare = qualified.inner.resolve(p);
    }
    return bare;
  }
}
