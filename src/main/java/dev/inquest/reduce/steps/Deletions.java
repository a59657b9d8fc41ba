package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.TokenRange;
import dev.inquest.reduce.syntax.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Deletes whole items and function bodies. Users come before what they use, so the last is first.
 */
public final class Deletions {
  private static final Pattern INCLUDE =
      Pattern.compile("#\\s*+(?:include|import)\\W*+(?:[\\w.-]++/)*+(\\w*+)");

  private Deletions() {}

  /**
   * Headers whose name the code uses, such as vector, go last: a larger header may also include
   * them.
   */
  public static List<List<Edit>> includes(Code code) {
    var others = new ArrayList<Edit>();
    var spelled = new ArrayList<List<Edit>>();
    for (Item item : code.uses().items().reversed()) {
      Matcher include = INCLUDE.matcher(code.text(item.range().first()));
      if (item.kind() == Kind.DIRECTIVE && include.lookingAt()) {
        Edit edit = new Edit(code).delete(item);
        if (code.places(include.group(1)).isEmpty()) {
          others.add(edit);
        } else {
          spelled.add(List.of(edit));
        }
      }
    }
    return Stream.concat(Stream.of(others), spelled.stream())
        .filter(batch -> !batch.isEmpty())
        .toList();
  }

  /** Bodies that may be needed for a constant or a deduced return type are a separate batch. */
  public static List<List<Edit>> bodies(Code code, List<Item> pins) {
    var plain = new ArrayList<Edit>();
    var evaluated = new ArrayList<Edit>();
    // Those furthest from the bug first: they are the least likely to matter.
    var order = new LinkedHashSet<>(code.uses().reached(pins));
    order.addAll(code.uses().items());
    for (Item item : order.reversed()) {
      if (item.kind() != Kind.FUNCTION || item.body() < 0 || pins.contains(item)) {
        continue;
      }
      var edit = new Edit(code).about(item.name());
      var head = new TokenRange(item.range().first(), item.body());
      if (code.grammar == Grammar.RUST) {
        if (code.inside(item.body()).size() > 3) {
          edit.replace(code.inside(item.body()), "loop {}");
          (code.find(head, "impl", "const") < 0 ? plain : evaluated).add(edit);
        }
        continue;
      }
      if (item.owner() == null) {
        edit.replace(new TokenRange(item.definition(), item.range().last()), ";");
        // A friend may have attributes only where it is defined.
        int attribute = code.find(head, "[");
        if (code.is(attribute + 1, "[") && attribute >= 0) {
          edit.delete(code.group(attribute));
        }
      } else {
        edit.delete(item);
      }
      boolean deduced = code.find(head, "auto") >= 0 && code.find(head, "->") < 0;
      (deduced || code.find(head, "consteval") >= 0 ? evaluated : plain).add(edit);
    }
    return List.of(plain, evaluated);
  }

  /** The members or statements of each item together, since most can go; then the items. */
  public static List<List<Edit>> items(Code code, List<Item> pins) {
    Uses uses = code.uses();
    Predicate<Item> worthTrying =
        item -> pins.stream().noneMatch(pin -> item.range().contains(pin.range()));
    List<Item> tops =
        uses.items().reversed().stream()
            .filter(item -> item.kind() != Kind.NAMESPACE && item.top() == item)
            .toList();
    var unused = new HashSet<>(uses.withOtherRoots(pins));
    Predicate<Item> loose = item -> unused.contains(item) || item.declares().isEmpty();
    var batches = new ArrayList<List<Edit>>();
    batches.add(delete(code, tops.stream().filter(loose.and(worthTrying))));
    for (Item top : tops) {
      within(code, top, worthTrying, batches);
    }
    tops.stream()
        .filter(loose.negate().and(worthTrying))
        .forEach(item -> batches.add(delete(code, Stream.of(item))));
    return batches;
  }

  private static void within(
      Code code, Item item, Predicate<Item> worthTrying, List<List<Edit>> batches) {
    List<Item> children = item.children.reversed();
    Predicate<Item> named =
        child ->
            child.isMember()
                && (child.protocol()
                    || (!child.implicit() && child.kind() != Kind.FUNCTION && child.name() >= 0));
    batches.add(delete(code, children.stream().filter(named.negate().and(worthTrying))));
    batches.add(Clauses.of(code, item));
    for (Item child : children) {
      within(code, child, worthTrying, batches);
    }
    children.stream()
        .filter(named.and(worthTrying))
        .forEach(child -> batches.add(delete(code, Stream.of(child))));
  }

  /** Every item, one at a time. */
  public static List<List<Edit>> each(Code code) {
    return code.uses().items().stream()
        .skip(1)
        .sorted(Comparator.comparingInt(item -> -item.range().size()))
        .map(item -> delete(code, Stream.of(item)))
        .toList();
  }

  private static List<Edit> delete(Code code, Stream<Item> items) {
    return items.map(item -> new Edit(code).delete(item).about(item.name())).toList();
  }

  /** The fields that nothing names. */
  public static List<List<Edit>> fields(Code code) {
    return List.of(
        delete(
            code,
            code.uses().items().reversed().stream()
                .filter(item -> item.isMember() && item.implicit() && !code.uses().isNamed(item))
                .filter(
                    item ->
                        item.kind() == Kind.VARIABLE && code.find(item.range(), "static") < 0)));
  }

  /** Puts a statement in the place of one around it. */
  public static List<List<Edit>> nesting(Code code) {
    var batches = new ArrayList<List<Edit>>();
    for (Item item : code.uses().items()) {
      for (Item outer = item.parent;
          item.isLocal() && item.kind() != Kind.ELEMENT && outer != null && outer.isLocal();
          outer = outer.parent) {
        if (outer.kind() == Kind.STATEMENT
            && Objects.requireNonNull(item.parent).children.size() <= 2) {
          batches.add(List.of(new Edit(code).hoist(outer.range(), item.range())));
        }
      }
    }
    return batches.reversed();
  }
}
