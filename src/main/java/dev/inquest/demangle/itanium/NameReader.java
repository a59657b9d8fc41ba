package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import org.jspecify.annotations.Nullable;

/** Reads names: nested, local and unqualified ones, and substitutions. */
final class NameReader {
  private static final Word STD = new Word("std");
  private static final Word ANONYMOUS = new Word("(anonymous namespace)");

  /** What a function's name says about the rest of its encoding. Types' names have none. */
  static final class Facts {
    boolean template;

    /** A constructor, destructor or conversion. */
    boolean noResult;

    boolean explicitObject;
    String qualifiers = "";
  }

  /** A C++20 module. As a substitution, it is the start of a name and not a scope. */
  static final class ModuleName extends Node {
    private final Node spelling;

    ModuleName(Node spelling) {
      this.spelling = spelling;
    }

    @Override
    void left(Printer p) {
      p.print(spelling);
    }
  }

  private final ItaniumGrammar g;
  private final MangledInput in;

  NameReader(ItaniumGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  Node name(@Nullable Facts facts) {
    if (in.take('N')) {
      return nested(facts);
    }
    if (in.take('Z')) {
      return local(facts);
    }
    Node name;
    if (in.peek() == 'S' && in.peek(1) != 't') {
      name = substitution();
      if (!(name instanceof ModuleName module)) {
        return instance(name, facts);
      }
      name = unqualified(facts, null, module);
    } else {
      name = unscoped(facts);
    }
    return in.peek() == 'I' ? instance(g.substitutable(name), facts) : name;
  }

  private Node unscoped(@Nullable Facts facts) {
    if (in.peek() != 'S') {
      return unqualified(facts, null, null);
    }
    in.at += 2;
    if (in.peek() != 'S') {
      return unqualified(facts, STD, null);
    }
    if (substitution() instanceof ModuleName module) {
      return unqualified(facts, STD, module);
    }
    throw new Refusal();
  }

  Node instance(Node template, @Nullable Facts facts) {
    Node name = new CompoundName(template, g.templates.arguments(facts != null));
    if (facts != null) {
      facts.template = true;
    }
    return name;
  }

  private Node nested(@Nullable Facts facts) {
    if (in.peek() > '9') {
      objectQualifiers(facts);
    }
    Node name = null;
    boolean hasArguments = false;
    boolean added = false;
    for (int c = in.peek(); c != 'E'; c = in.peek()) {
      if (facts != null) {
        facts.template = false;
      }
      added = true;
      if (c == 'I' && name != null && !hasArguments) {
        name = instance(name, facts);
      } else if (c == 'S') {
        Node earlier = in.peek(1) == 't' && in.take("St") ? STD : substitution();
        if (earlier instanceof ModuleName module) {
          name = unqualified(facts, name, module);
        } else if (name == null) {
          name = earlier;
          added = false;
          continue;
        } else {
          throw new Refusal();
        }
      } else if (name == null && c == 'T') {
        name = g.templates.parameter();
      } else if (name == null && c == 'D' && (in.peek(1) | 0x20) == 't') {
        name = g.types.decltype();
      } else {
        name = unqualified(facts, name, null);
      }
      hasArguments = c == 'I';
      g.substitutions.push(name);
      in.take('M'); // The data member whose initialiser holds a lambda.
    }
    if (name == null || !added) {
      throw new Refusal();
    }
    in.at++;
    g.substitutions.size--; // The whole name counts only as a type, and then the type adds it.
    return name;
  }

  private void objectQualifiers(@Nullable Facts facts) {
    boolean explicitObject = in.take('H');
    String qualifiers = explicitObject ? "" : g.types.qualifiers();
    if (!explicitObject && (in.peek() == 'R' || in.peek() == 'O')) {
      qualifiers += in.next() == 'R' ? " &" : " &&";
    }
    if (facts != null) {
      facts.explicitObject = explicitObject;
      facts.qualifiers = qualifiers;
    }
  }

  private Node local(@Nullable Facts facts) {
    g.budget.enter();
    Node function = g.encoding();
    in.expect('E');
    var ofFunction = g.templates.lastEncoding;
    var outer = g.templates.enterEncoding();
    Node entity;
    if (in.take('s')) {
      entity = new Word("string literal");
    } else {
      if (in.peek() == 'd' && (in.peek(1) == '_' || MangledInput.isDigit(in.peek(1)))) {
        in.at++; // Inside a default argument.
        g.digits();
        in.expect('_');
      }
      entity = name(facts);
    }
    skipDiscriminator();
    // A local function's signature may use its own template parameters, or else its owner's.
    if (facts == null || g.strict) {
      g.templates.leaveEncoding(outer);
    } else if (!facts.template) {
      g.templates.leaveEncoding(ofFunction);
    }
    g.budget.leave();
    return new CompoundName(function, entity);
  }

  private void skipDiscriminator() {
    int start = in.at;
    if (in.take("__")) {
      g.digits();
      in.at = in.take('_') ? in.at : start;
    } else if (in.peek() == '_' && MangledInput.isDigit(in.peek(1))) {
      in.at += 2;
    } else {
      g.digits();
      in.at = in.atEnd() ? in.at : start;
    }
  }

  private Node unqualified(
      @Nullable Facts facts, @Nullable Node scope, @Nullable ModuleName module) {
    if (module != null || !in.seesDigit()) {
      g.budget.enter();
      Node name = unusual(facts, scope, module);
      g.budget.leave();
      return name;
    }
    Node name = tagged(identifier());
    return scope == null ? name : new CompoundName(scope, name);
  }

  private Node unusual(@Nullable Facts facts, @Nullable Node scope, @Nullable ModuleName outer) {
    Node module = module(outer);
    boolean friend = scope != null && in.take('F');
    in.take('L'); // Internal linkage.
    int c = in.peek();
    Node owner = scope;
    Node name;
    if (MangledInput.isDigit(c)) {
      name = identifier();
    } else if (c == 'U') {
      name = g.templates.unnamedType(facts != null);
    } else if (in.take("DC")) {
      name = binding();
    } else if ((c == 'C' || c == 'D') && scope != null && module == null) {
      name = structor(facts, scope);
      owner = scope instanceof StdName std ? std.expanded : scope;
    } else {
      name = operator(facts);
    }
    name = tagged(module == null ? name : Phrase.named(name, "#@#", name, module));
    name = friend ? Phrase.named(name, "friend #", name) : name;
    return owner == null ? name : new CompoundName(owner, name);
  }

  @Nullable ModuleName module(@Nullable ModuleName outer) {
    ModuleName module = outer;
    while (in.take('W')) {
      boolean partition = in.take('P');
      String format = partition ? "#:#" : module == null ? "##" : "#.#";
      module =
          new ModuleName(Phrase.of(format, module == null ? Word.EMPTY : module, identifier()));
      g.substitutions.push(module);
    }
    return module;
  }

  private Node binding() {
    int mark = g.pending.size;
    do {
      g.pending.push(identifier());
    } while (!in.take('E'));
    return Phrase.of("[#]", new Lists.Items(g.pending.popFrom(mark)));
  }

  private Node structor(@Nullable Facts facts, Node owner) {
    boolean constructor = in.next() == 'C';
    boolean inherited = constructor && in.take('I');
    if ((constructor ? "12345" : "01245").indexOf(in.next()) < 0) {
      throw new Refusal();
    }
    if (facts != null) {
      facts.noResult = true;
    }
    if (inherited) {
      name(facts);
    }
    return Phrase.of(constructor ? "#" : "~#", owner.baseName());
  }

  Node operator(@Nullable Facts facts) {
    int first = in.next();
    int second = in.next();
    if (first == 'c' && second == 'v') {
      if (facts != null) {
        facts.noResult = true;
      }
      return Phrase.of("operator #", g.templates.conversionType(facts != null));
    }
    if (first == 'l' && second == 'i') {
      return Phrase.of("operator\"\" #", identifier());
    }
    if (first == 'v' && MangledInput.isDigit(second)) {
      return Phrase.of("operator #", identifier());
    }
    Operator operator = Operator.of(first, second);
    if (operator == null || !operator.canBeOverloaded()) {
      throw new Refusal();
    }
    return new Word(operator.functionName());
  }

  Word identifier() {
    int length = in.decimal();
    boolean anonymous = length >= 10 && in.peek(1) == 'G' && in.sees("_GLOBAL__N");
    int start = in.skip(length);
    if (length == 0) {
      throw new Refusal();
    }
    return anonymous ? ANONYMOUS : new Word(in.bytes, start, in.at);
  }

  private Node tagged(Node name) {
    Node tagged = name;
    while (in.take('B')) {
      tagged = Phrase.named(name, "#[abi:#]", tagged, identifier());
    }
    return tagged;
  }

  Node substitution() {
    in.expect('S');
    if (in.peek() < 'a') {
      return g.substitutions.get(sequenceNumber());
    }
    Node name = StdName.of(in.next());
    return in.peek() == 'B' ? g.substitutable(tagged(name)) : name;
  }

  /** Counts {@code _}, {@code 0_} ... {@code Z_}, {@code 10_} from zero. */
  int sequenceNumber() {
    if (in.take('_')) {
      return 0;
    }
    int value = 0;
    for (int c = in.next(); c != '_'; c = in.next()) {
      if (value > 1 << 24 || !(MangledInput.isDigit(c) || (c >= 'A' && c <= 'Z'))) {
        throw new Refusal();
      }
      value = value * 36 + (c <= '9' ? c - '0' : c - 'A' + 10);
    }
    return value + 1;
  }
}
