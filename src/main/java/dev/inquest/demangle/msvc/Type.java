package dev.inquest.demangle.msvc;

import dev.inquest.demangle.msvc.Printer.Detail;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type, printed in two halves around whatever it declares. */
sealed interface Type extends Piece {
  void left(Printer p);

  default void right(Printer p) {}

  /** With these qualifiers besides its own. */
  Type qualified(int more);

  @Override
  default void print(Printer p) {
    left(p);
    right(p);
  }

  /** A built-in type, or a class, union or enumeration. */
  record Named(String keyword, @Nullable Piece name, int qualifiers) implements Type {
    @Override
    public void left(Printer p) {
      p.out.add(keyword);
      if (name != null) {
        p.print(name);
      }
      if (qualifiers != Qualifiers.NONE) {
        p.out.add(Qualifiers.spell(qualifiers));
      }
    }

    @Override
    public Type qualified(int more) {
      return new Named(keyword, name, qualifiers | more);
    }
  }

  record Placeholder(Piece name) implements Type {
    @Override
    public void left(Printer p) {
      p.print(name);
    }

    @Override
    public Type qualified(int more) {
      return this;
    }
  }

  /** A pointer, a reference or, with an owner, a pointer to a member. */
  record Pointer(
      String symbol, int qualifiers, String authentication, @Nullable Piece owner, Type target)
      implements Type {
    @Override
    public void left(Printer p) {
      Detail outer = p.detail;
      p.detail = target instanceof Function ? Detail.NO_CONVENTION : outer;
      p.left(target);
      p.detail = outer;
      p.space();
      p.out.add((qualifiers & Qualifiers.UNALIGNED) == 0 ? "" : "__unaligned ");
      if (target instanceof Function function) {
        p.out.add('(').add(function.convention()).add(' ');
      } else if (target instanceof Array) {
        p.out.add('(');
      }
      if (owner != null) {
        p.print(owner);
        p.out.add("::");
      }
      p.out.add(symbol).add(Qualifiers.spell(qualifiers).strip()).add(authentication);
    }

    @Override
    public void right(Printer p) {
      p.out.add(target instanceof Function || target instanceof Array ? ")" : "");
      target.right(p);
    }

    @Override
    public Type qualified(int more) {
      return new Pointer(symbol, qualifiers | more, authentication, owner, target);
    }
  }

  record Array(String dimensions, Type element, int qualifiers) implements Type {
    @Override
    public void left(Printer p) {
      p.left(element);
      p.out.add(Qualifiers.spell(qualifiers));
    }

    @Override
    public void right(Printer p) {
      p.out.add(dimensions);
      element.right(p);
    }

    @Override
    public Type qualified(int more) {
      return new Array(dimensions, element, qualifiers | more);
    }
  }

  /**
   * A function's type.
   *
   * @param trailer {@code noexcept} and the reference qualifier
   */
  record Function(
      @Nullable Type result,
      String convention,
      List<Piece> parameters,
      int qualifiers,
      String trailer)
      implements Type {
    @Override
    public void left(Printer p) {
      if (result != null && p.detail != Detail.STACK) {
        p.left(result);
        p.out.add(' ');
      }
      p.out.add(p.detail == Detail.ALL ? convention : "");
    }

    @Override
    public void right(Printer p) {
      p.out.add('(');
      p.printAll(parameters, ", ");
      p.out.add(')').add(Qualifiers.spell(qualifiers));
      p.out.add((qualifiers & Qualifiers.UNALIGNED) == 0 ? "" : " __unaligned").add(trailer);
      if (result != null && p.detail != Detail.STACK) {
        result.right(p);
      }
    }

    @Override
    public Type qualified(int more) {
      return new Function(result, convention, parameters, qualifiers | more, trailer);
    }
  }
}
