package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.Refusal;
import org.jspecify.annotations.Nullable;

/** Lists, packs and template parameters: the nodes that stand for other nodes. */
final class Lists {
  private Lists() {}

  /** Items with commas between them, such as a pack in a list of template arguments. */
  static final class Items extends Node {
    final Node[] items;

    Items(Node[] items) {
      this.items = items;
    }

    @Override
    void left(Printer p) {
      p.list(items);
    }
  }

  /** A node whose meaning is known only when it is printed. */
  abstract static class Alias extends Node {
    abstract Node target(Printer p);

    @Override
    final Node resolve(Printer p) {
      p.budget.enter();
      Node meaning = target(p).resolve(p);
      p.budget.leave();
      return meaning;
    }

    @Override
    final void left(Printer p) {
      p.left(target(p));
    }

    @Override
    final void right(Printer p) {
      p.right(target(p));
    }

    @Override
    final boolean wraps(Printer p) {
      return resolve(p).wraps(p);
    }
  }

  /** A template parameter that is a pack. It is one element at a time. */
  static final class Pack extends Alias {
    private final Node[] elements;

    Pack(Node[] elements) {
      this.elements = elements;
    }

    @Override
    Node target(Printer p) {
      p.contextUses++;
      if (p.packSize == Printer.NO_PACK) {
        p.packSize = elements.length;
        p.packIndex = 0;
      }
      return p.packIndex < elements.length ? elements[p.packIndex] : Word.EMPTY;
    }
  }

  /** A conversion operator's type names template arguments that come after it. */
  static final class Forward extends Alias {
    final int index;
    @Nullable Node argument;

    Forward(int index) {
      this.index = index;
    }

    @Override
    Node target(Printer p) {
      if (argument == null) {
        throw new Refusal();
      }
      return argument;
    }
  }

  /** A pattern, printed once for each element of the pack in it. */
  static final class Expansion extends Node {
    private final Node pattern;

    Expansion(Node pattern) {
      this.pattern = pattern;
    }

    @Override
    void left(Printer p) {
      int outerSize = p.packSize;
      int outerIndex = p.packIndex;
      int start = p.out.size();
      p.packSize = Printer.NO_PACK;
      p.openExpansions++;
      p.print(pattern);
      if (p.packSize == Printer.NO_PACK) {
        p.out.add("...");
      } else if (p.packSize == 0) {
        p.out.truncate(start);
      }
      for (int i = 1; i < p.packSize; i++) {
        p.out.add(", ");
        p.packIndex = i;
        p.print(pattern);
      }
      p.openExpansions--;
      p.packSize = outerSize;
      p.packIndex = outerIndex;
    }
  }
}
