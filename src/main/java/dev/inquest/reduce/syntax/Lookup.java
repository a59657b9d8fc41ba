package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Item.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Name lookup without types: which items each token may mean. {@code x.size} means every member of
 * that name, and a call every overload.
 */
final class Lookup {
  /** What the compiler looks up when it meets a token. */
  private static final Map<String, List<String>> IMPLIED =
      Map.ofEntries(
          Map.entry("co_await", List.of("coroutine_traits", "coroutine_handle")),
          Map.entry("co_return", List.of("coroutine_traits", "coroutine_handle")),
          Map.entry("co_yield", List.of("coroutine_traits", "coroutine_handle")),
          Map.entry("typeid", List.of("type_info")),
          Map.entry("for", List.of("++", "*", "!=", "==")),
          Map.entry("!=", List.of("==")),
          Map.entry("<", List.of("<=>")),
          Map.entry("<=", List.of("<=>")),
          Map.entry(">=", List.of("<=>")),
          Map.entry(">", List.of("<=>")),
          Map.entry("<=>", List.of("strong_ordering", "weak_ordering", "partial_ordering", "==")));

  /** Outside a body these are mostly parts of declarators. */
  private static final Set<String> NOT_OPERATORS = Set.of("*", "&", "&&", "=", ",", "~", "->");

  private static final Pattern BEFORE_SUFFIX = Pattern.compile("(?s)^(?:.*[\"']|[\\d.]++)");

  private enum Scope {
    /** In any namespace. */
    ANYWHERE,
    /** A function in any namespace, which its arguments may bring into a call. */
    CALLABLE,
    /** In any class. */
    MEMBER,
    /** The declaration, in its class or trait, of a member that is defined elsewhere. */
    DECLARED,
    DEFINED
  }

  /** A name in a {@link Scope}, an item, or the namespaces with some last name. */
  private record Key(Object scope, String name) {}

  static final class Symbol {
    final List<Item> providers = new ArrayList<>(2);
    final List<Mention> mentions = new ArrayList<>(0);
    final int index;

    Symbol(int index) {
      this.index = index;
    }
  }

  /** Unless it is {@code certain}, the item may be valid without the symbol. */
  record Mention(Item item, int token, Symbol symbol, boolean certain) {}

  final List<Item> items = new ArrayList<>();
  final Item[] itemAt;
  final Map<String, List<Item>> types = new HashMap<>();
  final BitSet declaring = new BitSet();
  private final Code code;
  private final boolean rust;
  private final Map<Key, Symbol> symbols = new HashMap<>();
  private final Set<String> namespaces = new HashSet<>(List.of("crate", "super", "self"));
  private final Set<String> inline = new HashSet<>();
  private final Set<Key> parameters = new HashSet<>();

  Lookup(Code code) {
    this.code = code;
    rust = code.grammar == Grammar.RUST;
    itemAt = new Item[code.size()];
    collect(code.outline());
    items.forEach(this::provide);
    items.stream().filter(item -> rust && item.kind == Kind.IMPORT).forEach(this::provideImport);
    items.forEach(this::guard);
    for (int token = 0; token < code.size(); token++) {
      mention(itemAt[token], token);
    }
  }

  Collection<Symbol> symbols() {
    return symbols.values();
  }

  private void collect(Item item) {
    item.index = items.size();
    items.add(item);
    item.declares.forEach(declaring::set);
    if (item.kind == Kind.NAMESPACE && item.name >= 0) {
      declaring.set(item.name);
      namespaces.add(code.text(item.name));
      if (code.is(item.first, "inline")) {
        inline.add(code.text(item.name));
      }
    } else if (item.kind == Kind.TYPE) {
      types.computeIfAbsent(code.text(item.name), _ -> new ArrayList<>()).add(item);
    }
    for (int open : new int[] {item.generics, item.parameters}) {
      for (TokenRange parameter : code.elements(open)) {
        int name = code.parameterName(parameter);
        if (name >= 0) {
          parameters.add(new Key(item, code.text(name)));
        }
      }
    }
    int at = item.first;
    for (Item child : item.children) {
      for (; at < child.first; at++) {
        itemAt[at] = item;
      }
      collect(child);
      at = child.last + 1;
    }
    for (; at <= item.last; at++) {
      itemAt[at] = item;
    }
  }

  /** The last name of the namespace that an item is, or is in. Inline ones do not count. */
  private String namespace(Item item) {
    if (item.parent == null) {
      return "";
    }
    boolean counts =
        item.kind == Kind.NAMESPACE && item.name >= 0 && !inline.contains(code.text(item.name));
    return counts ? code.text(item.name) : namespace(item.parent);
  }

  private void provide(Item item) {
    Item parent = item.parent;
    if (parent == null || item.kind == Kind.NAMESPACE) {
      return;
    }
    String name = code.text(item.name);
    String owner = parent.kind == Kind.IMPL ? parent.owner : item.owner;
    if (owner != null && item.name >= 0 && types.containsKey(owner)) {
      provide(item, Scope.DEFINED, owner + "::" + name);
      link(item, item.name, symbol(Scope.DECLARED, owner + "::" + name), true);
      return;
    }
    boolean ofClass = parent.kind == Kind.TYPE && item.name >= 0;
    boolean operator = name.equals("operator") && !item.implicit;
    if (operator) {
      String sign = code.text(item.name + 1);
      provide(item, Scope.ANYWHERE, sign.equals("\"\"") ? sign + code.text(item.name + 2) : sign);
    }
    for (int token : item.declares) {
      // A constructor's name means its class.
      if (!ofClass || !code.is(token, code.text(parent.name))) {
        declare(item, item.friend ? item.top() : item, code.text(token));
      }
    }
    if (item.kind == Kind.ELEMENT && !rust && !code.isAny(parent.name - 1, "class", "struct")) {
      declare(item, parent, name);
      declare(parent, parent, name);
      parent.attached = parent.isLocal();
    }
    item.attached =
        item.implicit
            || item.isLocal()
            || (owner != null && rust)
            || (item.provides.isEmpty() && !item.unnamed);
    if (ofClass) {
      String member = code.text(parent.name) + "::" + name;
      provide(item, Scope.DECLARED, member);
      link(item, item.name, symbol(Scope.DEFINED, member), false);
      if (item.overrides) {
        link(item, item.name, symbol(Scope.MEMBER, name), false);
      }
    }
  }

  /** Declares a name in the scope that {@code place} stands in. */
  private void declare(Item item, Item place, String name) {
    if (place.parent != null && (place.isMember() || place.isLocal())) {
      provide(item, place.parent, name);
      if (place.isMember()) {
        provide(item, Scope.MEMBER, name);
      }
      return;
    }
    if (!rust) {
      provide(item, namespace(place), name);
    }
    provide(item, Scope.ANYWHERE, name);
    if (item.kind == Kind.FUNCTION) {
      provide(item, Scope.CALLABLE, name);
    }
  }

  /**
   * A name from another crate. If the code never mentions it, it is a trait imported for its
   * methods.
   */
  private void provideImport(Item item) {
    String name = code.text(item.subject == null ? -1 : item.subject.last());
    Symbol known = find(Scope.ANYWHERE, name);
    if (item.subject != null
        && code.isName(item.subject.last())
        && (known == null || known.providers.getFirst().kind == Kind.IMPORT)) {
      item.named(item.subject.last());
      declaring.set(item.name);
      item.subject = null;
      item.attached = code.places(name).size() == 1;
      provide(item, Scope.ANYWHERE, name);
    }
  }

  private void provide(Item item, Object scope, String name) {
    Symbol symbol = symbol(scope, name);
    symbol.providers.add(item);
    item.provides.add(symbol);
  }

  private Symbol symbol(Object scope, String name) {
    return symbols.computeIfAbsent(new Key(scope, name), _ -> new Symbol(symbols.size()));
  }

  private @Nullable Symbol find(Object scope, String name) {
    return symbols.get(new Key(scope, name));
  }

  /** {@code hash<string>} and {@code swap(vector&)} do not keep their classes in use. */
  private void guard(Item item) {
    TokenRange subject = item.subject;
    boolean only = !item.provides.isEmpty() && item.provides.getFirst().providers.size() == 1;
    if (subject == null || (only && !code.is(item.name, "operator"))) {
      return;
    }
    for (int at = subject.first(); at <= subject.last(); at++) {
      int next = code.opens(at + 1, "<") ? code.after(at + 1) : at + 1;
      String name = code.text(at);
      if (name.equals("=")) {
        return;
      } else if ((code.is(next, "::") && !namespaces.contains(name)) || name.equals("decltype")) {
        at = code.after(name.equals("decltype") ? next : next + 1) - 1;
      } else if (code.isName(at)
          && (item.kind == Kind.IMPORT || item.friend || types.containsKey(name))
          && !parameters.contains(new Key(item, name))) {
        Symbol symbol = find(Scope.ANYWHERE, name);
        if (symbol != null && !symbol.providers.contains(item)) {
          item.guards.add(symbol);
        }
      }
    }
    // A fully generic operator, which any use of that operator would otherwise keep.
    if (item.guards.isEmpty()
        && item.generics >= 0
        && code.is(item.name, "operator")
        && !namespace(item).isEmpty()
        && code.is(item.name + 1, Token.Kind.PUNCTUATION)) {
      item.guards.add(symbol(Scope.DECLARED, "operator"));
    }
  }

  private void mention(Item item, int token) {
    String text = code.text(token);
    switch (code.token(token).kind()) {
      case NAME -> {
        if (!declaring.get(token) || (item.kind == Kind.IMPORT && !rust) || item.specialization) {
          resolve(item, token, text);
        }
      }
      case STRING, NUMBER -> {
        // As in alias("f"), and in 1ms.
        link(item, token, find(Scope.ANYWHERE, text.replace("\"", "")), false);
        if (code.grammar == Grammar.CPP && item.name != token - 1) {
          link(
              item,
              token,
              find(Scope.ANYWHERE, "\"\"" + BEFORE_SUFFIX.matcher(text).replaceFirst("")),
              false);
        }
      }
      case DIRECTIVE -> {
        for (String word : text.split("\\W+", -1)) {
          link(item, token, find(Scope.ANYWHERE, word), false);
        }
      }
      default -> {
        boolean declares =
            (item.name == token - 1 && code.is(token - 1, "operator"))
                || (!item.isLocal()
                    && NOT_OPERATORS.contains(text)
                    && !code.is(token - 1, "operator"));
        if (code.grammar == Grammar.CPP && !declares && code.partner(token) == token) {
          link(item, token, find(Scope.ANYWHERE, text), false);
          for (String name : IMPLIED.getOrDefault(text, List.of())) {
            link(item, token, find(Scope.ANYWHERE, name), false);
          }
        }
      }
    }
  }

  private void resolve(Item item, int token, String name) {
    int before = code.isAny(token - 1, "template", "~") ? token - 2 : token - 1;
    boolean returnType =
        code.is(before, "->")
            && (rust
                || (item.kind == Kind.FUNCTION
                    && code.isAny(before - 1, ")", "const", "noexcept", "&"))
                || code.is(before - 1, "}"));
    if (code.isAny(before, ".", "->")) {
      link(item, token, find(Scope.MEMBER, name), !returnType);
      // A lambda's return type looks the same as a member.
      if (!returnType && !(code.is(before, "->") && code.isAny(before - 1, ")", "]", "mutable"))) {
        return;
      }
    }
    if (code.is(before, "::")) {
      qualified(item, token, name, before - 1);
      return;
    }
    if (rust && (code.is(token + 1, "=") || (item.kind == Kind.ELEMENT && token == item.first))) {
      // A field of a literal, or an associated type that is being bound.
      link(item, token, find(Scope.MEMBER, name), item.kind == Kind.ELEMENT);
    }
    unqualified(item, token, name, returnType || !code.is(before, "->"));
  }

  private void qualified(Item item, int token, String name, int qualifier) {
    String scope = code.isName(qualifier) || rust ? code.text(qualifier) : "";
    if (code.closes(qualifier, ">")
        || code.is(qualifier, ")")
        || (!scope.isEmpty() && !namespaces.contains(scope))) {
      boolean otherCrate = rust && code.isName(qualifier) && Character.isLowerCase(scope.charAt(0));
      if (otherCrate || link(item, token, find(Scope.MEMBER, name), true)) {
        return;
      }
    }
    Symbol exact = find(scope, name);
    boolean itself =
        exact != null
            && exact.providers.stream()
                .allMatch(other -> other.kind == Kind.IMPORT && other == item);
    link(item, token, exact == null || itself ? find(Scope.ANYWHERE, name) : exact, true);
  }

  private void unqualified(Item item, int token, String name, boolean certain) {
    boolean inherits = false;
    Item scope = item;
    for (; scope.parent != null && scope.kind != Kind.NAMESPACE; scope = scope.parent) {
      if (parameters.contains(new Key(scope, name))) {
        return;
      }
      // Rust's members are never in scope.
      if ((!rust || scope.kind == Kind.FUNCTION || scope.isLocal())
          && isBefore(find(scope, name), token)
          && link(item, token, find(scope, name), certain)) {
        return;
      }
      inherits |= scope.hasBases;
      for (Item owner :
          rust || scope.owner == null
              ? List.<Item>of()
              : types.getOrDefault(scope.owner, List.of())) {
        // The class may share its name with others, so the search goes on.
        link(
            item,
            token,
            find(owner, name),
            certain && types.getOrDefault(scope.owner, List.of()).size() == 1);
        certain &= find(owner, name) == null;
        inherits |= owner.hasBases;
      }
    }
    certain &= !(inherits && link(item, token, find(Scope.MEMBER, name), false));
    if (code.is(token + 1, "(") && link(item, token, find(Scope.CALLABLE, name), false) && !rust) {
      certain &= code.grammar == Grammar.C || find(namespace(scope), name) != null;
    }
    for (Item outer = scope; outer != null && !rust; outer = outer.parent) {
      Symbol symbol = find(namespace(outer), name);
      if (isBefore(symbol, token) && link(item, token, symbol, certain)) {
        return;
      }
    }
    if (!link(item, token, find(Scope.ANYWHERE, name), certain) && rust) {
      // A variant that was imported.
      link(item, token, find(Scope.MEMBER, name), false);
    }
  }

  /** C++ sees only what is declared above, except that a body sees all of its class. */
  private boolean isBefore(@Nullable Symbol symbol, int token) {
    if (symbol == null || symbol.providers.isEmpty()) {
      return false;
    }
    Item first = symbol.providers.getFirst();
    return rust
        || (first.name <= token && first.kind != Kind.ALIAS)
        || first.last < token
        || (first.isMember()
            && (itemAt[token].function() != null || itemAt[token].kind == Kind.VARIABLE));
  }

  private boolean link(Item item, int token, @Nullable Symbol symbol, boolean certain) {
    if (symbol != null) {
      var mention = new Mention(item, token, symbol, certain);
      symbol.mentions.add(mention);
      item.mentions.add(mention);
    }
    return symbol != null;
  }
}
