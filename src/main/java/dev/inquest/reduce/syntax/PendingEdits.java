package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Edit.Splice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Code with some edits made, to which more that were written for the same code can be added. */
public final class PendingEdits {
  private final Code base;
  private final BitSet gone;
  private final Map<Integer, Splice> added;

  public PendingEdits(Code base) {
    this(base, new BitSet(), Map.of());
  }

  private PendingEdits(Code base, BitSet gone, Map<Integer, Splice> added) {
    this.base = base;
    this.gone = gone;
    this.added = added;
  }

  /** Whether the edit has anything left to change. */
  public boolean admits(Edit edit) {
    return edit.splices.stream().anyMatch(this::admits);
  }

  private boolean admits(Splice splice) {
    TokenRange range = splice.range();
    return range.size() == 0 || gone.nextClearBit(range.first()) <= range.last();
  }

  /** In tokens, less those that were added. */
  public int size() {
    return base.size() - gone.cardinality();
  }

  public boolean lacks(Item item) {
    return item.isIn(gone);
  }

  public PendingEdits with(Collection<Edit> edits) {
    var next = new PendingEdits(base, (BitSet) gone.clone(), new HashMap<>(added));
    edits.forEach(edit -> edit.splices.forEach(next::make));
    return next;
  }

  private void make(Splice splice) {
    TokenRange range = splice.range();
    if (!admits(splice)) {
      return;
    }
    if (range.size() > 0) {
      gone.set(range.first(), range.last() + 1);
      if (range.size() < added.size()) {
        for (int at = range.first(); at <= range.last(); at++) {
          added.computeIfPresent(at, (_, old) -> old.range().size() == 0 ? old : null);
        }
      } else {
        added
            .values()
            .removeIf(old -> old.range().size() > 0 && range.contains(old.range().first()));
      }
    }
    if (!splice.tokens().isEmpty()) {
      var tokens = new ArrayList<Token>();
      Splice earlier = added.get(range.first());
      tokens.addAll(earlier == null ? List.of() : earlier.tokens());
      for (Token token : splice.tokens()) {
        boolean inPlace = tokens.isEmpty() && range.size() > 0 && !token.text().equals("{");
        tokens.add(token.copy(inPlace ? base.token(range.first()).gap() : token.gap()));
      }
      added.put(range.first(), new Splice(range, tokens));
    }
  }

  /** Whether something still names what is no longer declared. */
  public boolean hasOrphans() {
    return !base.uses().orphans(gone).isEmpty();
  }

  /** Also deletes every item that refers to a deleted declaration. */
  public PendingEdits withoutOrphans() {
    PendingEdits draft = this;
    while (true) {
      List<Edit> edits =
          base.uses().orphans(draft.gone).stream().distinct().map(this::removal).toList();
      if (edits.isEmpty()) {
        return draft;
      }
      draft = draft.with(edits);
    }
  }

  /** A Rust block that loses its value still has to have its type. */
  private Edit removal(Item item) {
    boolean value =
        base.grammar == Grammar.RUST
            && item.kind == Item.Kind.STATEMENT
            && base.is(item.last + 1, "}")
            && !base.is(item.last, ";");
    return value ? new Edit(base).replace(item.range(), "loop {}") : new Edit(base).delete(item);
  }

  /** Also deletes every item that the roots do not reach. */
  public PendingEdits reachedFrom(Collection<Item> roots) {
    BitSet live = base.uses().reached(roots, gone);
    var edit = new Edit(base);
    sweep(base.outline(), item -> live.get(item.index), edit);
    return with(List.of(edit));
  }

  /** Says whether anything is left in the item. */
  private boolean sweep(Item item, Predicate<Item> live, Edit edit) {
    boolean any = false;
    for (Item child : item.children) {
      boolean empty = live.test(child) && !sweep(child, live, edit);
      boolean wrapper =
          child.kind == Item.Kind.NAMESPACE
              ? child.body >= 0 && !isNamedElsewhere(child, live)
              : child.kind == Item.Kind.IMPORT && !child.children.isEmpty();
      if (!live.test(child) || (empty && wrapper)) {
        edit.delete(child);
      } else {
        any = true;
      }
    }
    return any;
  }

  /** A using directive needs its namespace even when that is empty, as does an inline one. */
  private boolean isNamedElsewhere(Item namespace, Predicate<Item> live) {
    if (namespace.name < 0 || base.grammar == Grammar.RUST) {
      return false;
    }
    return (base.is(namespace.first, "inline") && isReopened(namespace, live))
        || base.places(base.text(namespace.name)).stream()
            .anyMatch(
                at -> base.is(at + 1, ";") && !gone.get(at) && live.test(base.uses().itemAt(at)));
  }

  private boolean isReopened(Item namespace, Predicate<Item> live) {
    return base.places(base.text(namespace.name)).stream()
        .filter(at -> at > namespace.last && !gone.get(at))
        .map(base.uses()::itemAt)
        .anyMatch(
            other ->
                other.kind == Item.Kind.NAMESPACE
                    ? !base.is(other.first, "inline") && other.children.stream().anyMatch(live)
                    : live.test(other));
  }

  public Code code() {
    return new Code(base.grammar, tokens(new TokenRange(0, base.size())));
  }

  List<Token> tokens(TokenRange range) {
    var tokens = new ArrayList<Token>();
    boolean cut = false;
    for (int at = range.first(); at <= range.last(); at++) {
      Splice splice = added.isEmpty() ? null : added.get(at);
      if (splice != null) {
        tokens.addAll(splice.tokens());
      }
      if (gone.get(at)) {
        cut = splice == null && (cut || at == 0 || !gone.get(at - 1));
      } else if (at < base.size()) {
        // Deleting the last two elements of a list leaves a trailing comma.
        if (cut
            && base.isAny(at, ")", ">")
            && !tokens.isEmpty()
            && tokens.getLast().text().equals(",")) {
          tokens.removeLast();
        }
        tokens.add(cut ? afterCut(at) : base.token(at));
        cut = false;
      }
    }
    return tokens;
  }

  /** The token after a deleted range takes over the white space before that range. */
  private Token afterCut(int at) {
    Token token = base.token(at);
    String gap = base.token(gone.previousClearBit(at - 1) + 1).gap();
    boolean keepsOwn =
        base.grammar == Grammar.PLAIN
            ? token.gap().contains("\n")
            : token.kind() == Token.Kind.PUNCTUATION && !base.isAny(at, "(", "*", "&", "!", "<");
    return keepsOwn ? token : new Token(token.kind(), token.text(), gap, token.id());
  }
}
