package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Lookup.Mention;
import dev.inquest.reduce.syntax.Lookup.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Which items keep which in use. A member counts only if its class is in use too. */
public final class Uses {
  private final Code code;
  private final Lookup lookup;

  Uses(Code code) {
    this.code = code;
    lookup = new Lookup(code);
  }

  /** Every item, each before those inside it. The first is the file. */
  public List<Item> items() {
    return lookup.items;
  }

  /** The innermost item that holds a token. */
  public Item itemAt(int token) {
    return lookup.itemAt[token];
  }

  public List<Item> types(String name) {
    return lookup.types.getOrDefault(name, List.of());
  }

  /** The tokens that may refer to an item, in order. */
  public List<Integer> references(Item item) {
    return item.provides.stream()
        .flatMap(symbol -> symbol.mentions.stream())
        .map(Mention::token)
        .filter(token -> refersTo(token, item))
        .distinct()
        .sorted()
        .toList();
  }

  public boolean isNamed(Item item) {
    return item.provides.stream()
        .flatMap(symbol -> symbol.mentions.stream())
        .anyMatch(mention -> refersTo(mention.token(), item));
  }

  private boolean refersTo(int token, Item item) {
    return code.is(token, code.text(item.name))
        && (!lookup.declaring.get(token)
            || (itemAt(token).kind == Kind.IMPORT && itemAt(token) != item));
  }

  /** The items that the roots reach, nearest first. */
  public List<Item> reached(Collection<Item> roots) {
    return walk(roots, new BitSet()).order;
  }

  /** The same as a set of indexes, once the tokens in {@code gone} are deleted. */
  BitSet reached(Collection<Item> roots, BitSet gone) {
    return walk(roots, gone).live;
  }

  private Walk walk(Collection<Item> roots, BitSet gone) {
    var walk = new Walk(gone);
    roots.forEach(walk::force);
    walk.finish();
    return walk;
  }

  /** The given roots, and as few more as reach everything else. */
  public List<Item> withOtherRoots(Collection<Item> given) {
    var roots = new ArrayList<>(given);
    Walk walk = walk(given, new BitSet());
    // A user mostly stands after what it uses. What nothing names is a root wherever it stands.
    for (boolean unnamedOnly : new boolean[] {true, false}) {
      for (Item item : unnamedOnly ? items() : lastFirst(items().getFirst(), new ArrayList<>())) {
        if (!walk.live.get(item.index)
            && !(unnamedOnly
                && (item.attached
                    || item.top() != item
                    || item.owner != null
                    || !item.guards.isEmpty()
                    || isNamed(item)))) {
          roots.add(item);
          walk.force(item);
          walk.finish();
        }
      }
    }
    return roots;
  }

  private static List<Item> lastFirst(Item item, List<Item> order) {
    order.add(item);
    item.children.reversed().forEach(child -> lastFirst(child, order));
    return order;
  }

  /** The items that still name something of which every declaration is gone. */
  List<Item> orphans(BitSet gone) {
    var orphans = new ArrayList<Item>();
    for (Symbol symbol : lookup.symbols()) {
      if (!symbol.providers.isEmpty() && allGone(symbol.providers, gone)) {
        for (Mention mention : symbol.mentions) {
          if (mention.certain() && !gone.get(mention.token())) {
            orphans.add(mention.item());
          }
        }
      }
    }
    return orphans;
  }

  private static boolean allGone(List<Item> items, BitSet gone) {
    for (Item item : items) {
      if (!item.isIn(gone)) {
        return false;
      }
    }
    return true;
  }

  private final class Walk {
    final BitSet live = new BitSet();
    final List<Item> order = new ArrayList<>();
    private final BitSet gone;
    private final BitSet used = new BitSet();
    private final BitSet provided = new BitSet();
    private final BitSet wanted = new BitSet();
    private final ArrayDeque<Item> work = new ArrayDeque<>();
    private final Map<Symbol, List<Item>> waiting = new HashMap<>();

    Walk(BitSet gone) {
      this.gone = gone;
      force(items().getFirst());
    }

    void force(Item item) {
      if (!live.get(item.index) && (item.parent == null || !item.isIn(gone))) {
        live.set(item.index);
        order.add(item);
        work.add(item);
        if (item.parent != null) {
          force(item.parent);
        }
      }
    }

    void finish() {
      for (Item item; (item = work.poll()) != null; ) {
        item.children.forEach(this::consider);
        for (Mention mention : item.mentions) {
          if (!gone.get(mention.token())) {
            use(mention.symbol());
            // A using declaration needs something to name, even if every overload is of no use.
            if (item.kind == Kind.IMPORT && mention.token() == item.name && !item.isMember()) {
              mention.symbol().providers.stream()
                  .filter(other -> !other.isIn(gone))
                  .findFirst()
                  .ifPresent(this::force);
            }
          }
        }
        if (item.kind == Kind.TYPE && !item.provides.isEmpty()) {
          // Its other declarations come along.
          use(item.provides.getFirst());
        }
        for (Symbol symbol : item.provides) {
          provided.set(symbol.index);
          Objects.requireNonNullElse(waiting.remove(symbol), List.<Item>of())
              .forEach(this::consider);
        }
      }
    }

    private void use(Symbol symbol) {
      if (!used.get(symbol.index)) {
        used.set(symbol.index);
        for (Item provider : symbol.providers) {
          wanted.set(provider.index);
          consider(provider);
        }
      }
    }

    private void consider(Item item) {
      boolean called = wanted.get(item.index) || item.attached || item.kind == Kind.NAMESPACE;
      if (!called || live.get(item.index) || item.parent == null || !live.get(item.parent.index)) {
        return;
      }
      for (Symbol guard : item.guards) {
        if (!provided.get(guard.index)) {
          waiting.computeIfAbsent(guard, _ -> new ArrayList<>()).add(item);
          return;
        }
      }
      force(item);
    }
  }
}
