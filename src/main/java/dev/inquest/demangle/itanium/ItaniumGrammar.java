package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.ManglingGrammar;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.mangling.WorkLimit;

/**
 * Reads {@code _Z...}, by the grammar in section 5.1 of the Itanium C++ ABI. The readers of names,
 * types, templates and expressions build a tree of {@link Node}s, which is then printed as
 * llvm-cxxfilt spells it.
 */
public final class ItaniumGrammar implements ManglingGrammar {
  final MangledInput in;
  final WorkLimit budget;
  final NodeStack substitutions = new NodeStack();
  final NodeStack pending = new NodeStack();
  final NameReader names;
  final TypeReader types;
  final TemplateReader templates;
  final ExpressionReader expressions;
  private final Printer printer;

  /** True to reject the GCC forms that LLVM leaves mangled, so that output matches its tools. */
  final boolean strict;

  /**
   * GCC mangles the scope in {@code A<T>::value} as a type. A name that fails to parse is tried
   * again that way.
   */
  boolean scopesAreTypes;

  boolean sawScopedExpression;

  public ItaniumGrammar(MangledInput in, Output out, WorkLimit budget, boolean strict) {
    this.strict = strict;
    this.in = in;
    this.budget = budget;
    printer = new Printer(out, budget);
    names = new NameReader(this, in);
    types = new TypeReader(this, in);
    templates = new TemplateReader(this, in);
    expressions = new ExpressionReader(this, in);
  }

  @Override
  public void demangle() {
    int start = in.skip(2) + 2;
    sawScopedExpression = false;
    Node root;
    try {
      root = read(start, false);
    } catch (Refusal refusal) {
      if (strict || !sawScopedExpression) {
        throw refusal;
      }
      root = read(start, true);
    }
    printer.printRoot(root);
  }

  private Node read(int start, boolean gcc) {
    in.at = start;
    scopesAreTypes = gcc;
    substitutions.size = 0;
    pending.size = 0;
    templates.reset();
    budget.reset();
    return encoding();
  }

  /** A function, a variable, or something that the compiler made for one. */
  Node encoding() {
    budget.enter();
    var outer = templates.enterEncoding();
    int c = in.peek();
    Node encoding = c == 'T' || c == 'G' ? SpecialNames.read(this) : entity();
    templates.leaveEncoding(outer);
    budget.leave();
    return encoding;
  }

  private Node entity() {
    var facts = new NameReader.Facts();
    int forwards = templates.forwards.size;
    Node name = names.name(facts);
    templates.resolveForwards(forwards);
    if (endsEncoding()) {
      return name;
    }
    Node trailer = Word.EMPTY;
    if (in.peek() == 'U' && in.take("Ua9enable_ifI")) {
      trailer = Phrase.of(" [enable_if:#]", new Lists.Items(templates.argumentsUpToEnd()));
    }
    Node result = facts.template && !facts.noResult ? types.type() : null;
    int mark = pending.size;
    if (!in.take('v')) {
      do {
        Node type = types.type();
        pending.push(
            facts.explicitObject && pending.size == mark ? Phrase.of("this #", type) : type);
      } while (!endsEncoding() && in.peek() != 'Q');
    }
    Node[] parameters = pending.popFrom(mark);
    if (in.take('Q')) {
      trailer = Phrase.of("# requires #", trailer, templates.constraint());
    }
    return new Declarators.Function(result, name, parameters, facts.qualifiers, trailer);
  }

  private boolean endsEncoding() {
    int c = in.peek();
    return c == 0 || c == 'E' || c == '.' || c == '_' || (c == '$' && !strict);
  }

  Node substitutable(Node node) {
    substitutions.push(node);
    return node;
  }

  /** Digits as they are written; maybe none. */
  Word digits() {
    int start = in.at;
    while (in.seesDigit()) {
      in.at++;
    }
    return new Word(in.bytes, start, in.at);
  }

  Node signedNumber() {
    boolean negative = in.take('n');
    if (!in.seesDigit()) {
      throw new Refusal();
    }
    return negative ? Phrase.of("-#", digits()) : digits();
  }
}
