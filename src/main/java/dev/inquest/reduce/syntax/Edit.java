package dev.inquest.reduce.syntax;

import java.util.ArrayList;
import java.util.List;

/** Changes to one {@link Code} that are made together. */
public final class Edit {
  /** An empty range puts the tokens in before its first. */
  record Splice(TokenRange range, List<Token> tokens) {}

  final Code code;
  final List<Splice> splices = new ArrayList<>();
  private String name = "";

  public Edit(Code code) {
    this.code = code;
  }

  /** One edit that makes all of these, or none. */
  public static Edit ofAll(Code code, List<Edit> edits) {
    var all = new Edit(code);
    edits.forEach(edit -> all.splices.addAll(edit.splices));
    return all;
  }

  public Edit delete(TokenRange range) {
    return range.size() == 0 ? this : replace(range, List.of());
  }

  public Edit delete(int first, int last) {
    return delete(new TokenRange(first, last));
  }

  /** With the comma that separates it from its neighbour. */
  public Edit deleteElement(TokenRange range) {
    if (code.is(range.last() + 1, ",")) {
      return delete(range.first(), range.last() + 1);
    }
    return delete(range.first() - (code.is(range.first() - 1, ",") ? 1 : 0), range.last());
  }

  public Edit delete(Item item) {
    TokenRange range = item.range();
    boolean element =
        item.kind == Item.Kind.ELEMENT
            || (item.parent != null && item.parent.kind == Item.Kind.IMPORT);
    return element ? deleteElement(range) : delete(range);
  }

  /** Deletes what is in {@code outer} but not in {@code inner}. */
  public Edit hoist(TokenRange outer, TokenRange inner) {
    return delete(outer.first(), inner.first() - 1).delete(inner.last() + 1, outer.last());
  }

  public Edit replace(TokenRange range, List<Token> tokens) {
    splices.add(new Splice(code.clamp(range), tokens));
    return this;
  }

  public Edit replace(TokenRange range, String text) {
    return replace(range, code.lex(text));
  }

  public Edit insert(int before, List<Token> tokens) {
    return replace(new TokenRange(before, before - 1), tokens);
  }

  /** The name that the compiler would complain of, if this edit is a mistake. */
  public Edit about(int token) {
    name = code.text(token);
    return this;
  }

  public String name() {
    return name;
  }

  public boolean isEmpty() {
    return splices.isEmpty();
  }

  public boolean touches(TokenRange range) {
    return splices.stream()
        .anyMatch(s -> s.range().first() <= range.last() && range.first() <= s.range().last());
  }

  /** A hash that stays the same when this edit is generated again after changes elsewhere. */
  public long identity() {
    long hash = 0;
    for (Splice splice : splices) {
      for (Token token : code.tokens(splice.range())) {
        hash = hash * 1_000_003 + token.id();
      }
      for (Token token : splice.tokens()) {
        hash = hash * 1_000_003 + token.text().hashCode();
      }
    }
    return hash;
  }

  /** The tokens of a range with the edit made, for another edit to put elsewhere. */
  public List<Token> applyTo(TokenRange range) {
    return new PendingEdits(code).with(List.of(this)).tokens(range);
  }
}
