package dev.inquest.reduce.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A declaration, statement or list element. Its places are token indexes, or -1 for none. */
public final class Item {
  /** How deep items nest. What lies deeper is part of the item around it. */
  static final int DEEPEST = 100;

  /** A type is a class, enum or trait; an element is one of those that commas separate. */
  public enum Kind {
    NAMESPACE,
    TYPE,
    IMPL,
    FUNCTION,
    VARIABLE,
    ALIAS,
    IMPORT,
    ELEMENT,
    STATEMENT,
    DIRECTIVE,
    OTHER
  }

  public final @Nullable Item parent;
  public final List<Item> children = new ArrayList<>();
  final int depth;
  Kind kind;
  int first;
  int last;
  int name = -1;
  int generics = -1;
  int parameters = -1;
  int body = -1;
  int initializers = -1;

  /** The tokens that declare a name here. */
  final List<Integer> declares = new ArrayList<>();

  /** The class that a definition outside it belongs to, or the trait that is implemented. */
  @Nullable String owner;

  /** The language can use it where nothing spells its name, as it does a destructor. */
  boolean implicit;

  /** The types that it applies to: those of an impl, overload or specialization. */
  @Nullable TokenRange subject;

  /** It has an effect of its own, as a static assertion does, and nothing else needs it. */
  boolean unnamed;

  boolean protocol;
  boolean hasBases;
  boolean specialization;
  boolean friend;
  boolean overrides;

  // The rest is filled in by Lookup.
  int index;
  final List<Lookup.Symbol> provides = new ArrayList<>(0);
  final List<Lookup.Mention> mentions = new ArrayList<>(0);

  /** It is kept only if these are kept for another reason, as {@code hash<string>} needs string. */
  final List<Lookup.Symbol> guards = new ArrayList<>(0);

  /** It is in use whenever its parent and guards are. */
  boolean attached;

  Item(@Nullable Item parent, Kind kind, int first, int last) {
    this.parent = parent;
    this.kind = kind;
    this.first = first;
    this.last = last;
    depth = parent == null ? 0 : parent.depth + 1;
    if (parent != null) {
      parent.children.add(this);
    }
  }

  void named(int token) {
    name = name < 0 ? token : name;
    declares.add(token);
  }

  boolean isIn(BitSet tokens) {
    return last >= 0 && tokens.get(last) && tokens.nextClearBit(first) > last;
  }

  public Kind kind() {
    return kind;
  }

  public TokenRange range() {
    return new TokenRange(first, last);
  }

  public int name() {
    return name;
  }

  public boolean declaresAny(Code code, Set<String> names) {
    return declares.stream().anyMatch(at -> names.contains(code.text(at)));
  }

  public List<Integer> declares() {
    return declares;
  }

  /** The bracket that opens its template or generic parameters. */
  public int generics() {
    return generics;
  }

  /** The bracket that opens a function's parameters. */
  public int parameters() {
    return parameters;
  }

  /** The brace that opens its body. */
  public int body() {
    return body;
  }

  /** Where a function's definition starts: at its member initializers, or else its body. */
  public int definition() {
    return initializers >= 0 ? initializers : body;
  }

  public @Nullable String owner() {
    return owner;
  }

  public @Nullable TokenRange subject() {
    return subject;
  }

  public boolean implicit() {
    return implicit;
  }

  /** It is a member that the language looks up by name, such as {@code await_ready}. */
  public boolean protocol() {
    return protocol;
  }

  public boolean specialization() {
    return specialization;
  }

  public boolean isMember() {
    return parent != null && (parent.kind == Kind.TYPE || parent.kind == Kind.IMPL);
  }

  public boolean isLocal() {
    return parent != null && !isMember() && parent.kind != Kind.NAMESPACE;
  }

  /** The outermost item around this one that is not a namespace. */
  public Item top() {
    return parent == null || parent.kind == Kind.NAMESPACE ? this : parent.top();
  }

  /** The outermost function that this is, or is in. */
  public @Nullable Item function() {
    Item outer = parent == null ? null : parent.function();
    return outer == null && kind == Kind.FUNCTION ? this : outer;
  }
}
