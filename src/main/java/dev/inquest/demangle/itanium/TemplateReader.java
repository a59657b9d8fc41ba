package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads template arguments and lambdas, and knows what each template parameter stands for. */
final class TemplateReader {
  private static final int NO_LAMBDA = -1;

  // Kinds of template parameter.
  private static final int TYPE = 0;
  private static final int VALUE = 1;
  private static final int TEMPLATE = 2;

  /** The parameters of one template, and through {@code outer} those of the ones around it. */
  static final class Level {
    final @Nullable Level outer;
    final int depth;
    final List<Node> parameters = new ArrayList<>();

    Level(@Nullable Level outer) {
      this.outer = outer;
      depth = depthAfter(outer);
    }

    static int depthAfter(@Nullable Level level) {
      return level == null ? 0 : level.depth + 1;
    }
  }

  private final ItaniumGrammar g;
  private final MangledInput in;
  private @Nullable Level innermost;

  /** The parameters of the encoding that was read last. */
  @Nullable Level lastEncoding;

  /** The depth at which an unknown parameter is a generic lambda's {@code auto}. */
  private int lambdaDepth;

  /** Constraints name the parameters of enclosing templates, whose arguments are not at hand. */
  private boolean inConstraint;

  private boolean argumentsFollow;
  private int[] invented = new int[3];
  final NodeStack forwards = new NodeStack();

  /** In {@code operator T<int>}, the list belongs to the operator and not to T. */
  boolean argumentsBelongToOperator;

  TemplateReader(ItaniumGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  void reset() {
    innermost = null;
    lambdaDepth = NO_LAMBDA;
    inConstraint = false;
    argumentsFollow = false;
    argumentsBelongToOperator = false;
    invented = new int[3];
    forwards.size = 0;
  }

  /** An encoding inside another has template parameters of its own. */
  @Nullable Level enterEncoding() {
    Level outer = innermost;
    innermost = null;
    return outer;
  }

  void leaveEncoding(@Nullable Level outer) {
    lastEncoding = innermost;
    innermost = outer;
  }

  /**
   * Reads {@code I...E}.
   *
   * @param binds whether these are the entity's own arguments, to which parameters refer
   */
  Node[] arguments(boolean binds) {
    in.expect('I');
    Level level = binds ? new Level(null) : null;
    innermost = binds ? level : innermost;
    boolean outerOperators = argumentsBelongToOperator;
    argumentsBelongToOperator &= g.strict;
    int mark = g.pending.size;
    while (!in.take('E')) {
      Node argument = argument();
      g.pending.push(argument);
      if (level != null) {
        level.parameters.add(
            argument instanceof Lists.Items pack ? new Lists.Pack(pack.items) : argument);
      }
      if (in.take('Q')) {
        constraint();
      }
    }
    argumentsBelongToOperator = outerOperators;
    return g.pending.popFrom(mark);
  }

  Node argument() {
    int c = in.peek();
    boolean pack = c == 'J' || (c == 'I' && !g.strict); // Older GCC mangles a pack with I.
    return pack || c == 'X' || c == 'L' || (c == 'T' && seesDeclaration())
        ? nonType(c)
        : g.types.type();
  }

  private Node nonType(int c) {
    g.budget.enter();
    Node argument;
    if (c == 'T') {
      declaration(null);
      Node declared = argument();
      // LLVM does not expand a pack that is given with its parameter's declaration.
      argument = declared instanceof Lists.Items ? Phrase.of("#", declared) : declared;
    } else if (in.take('J') || in.take('I')) {
      argument = new Lists.Items(argumentsUpToEnd());
    } else if (in.take('X')) {
      argument = Precedence.COMMA.above(g.expressions.expression());
      in.expect('E');
    } else {
      argument = LiteralReader.read(g, in);
    }
    g.budget.leave();
    return argument;
  }

  Node[] argumentsUpToEnd() {
    int mark = g.pending.size;
    while (!in.take('E')) {
      g.pending.push(argument());
    }
    return g.pending.popFrom(mark);
  }

  Node parameter() {
    int start = in.at;
    in.expect('T');
    int depth = 0;
    if (in.take('L')) {
      depth = in.decimal() + 1;
      in.expect('_');
    }
    int index = in.peek() == '_' ? 0 : in.decimal() + 1;
    in.expect('_');
    if (inConstraint) {
      return new Word(in.bytes, start, in.at - 1);
    }
    if (argumentsFollow && depth == 0) {
      var forward = new Lists.Forward(index);
      forwards.push(forward);
      return forward;
    }
    Node argument = lookUp(depth, index);
    if (argument != null) {
      return argument;
    }
    if (depth != lambdaDepth) {
      throw new Refusal();
    }
    innermost = Level.depthAfter(innermost) == depth ? new Level(innermost) : innermost;
    return new Word("auto");
  }

  private @Nullable Node lookUp(int depth, int index) {
    Level level = innermost;
    while (level != null && level.depth != depth) {
      level = level.outer;
    }
    return level != null && index < level.parameters.size() ? level.parameters.get(index) : null;
  }

  void resolveForwards(int mark) {
    while (forwards.size > mark) {
      var forward = (Lists.Forward) forwards.get(forwards.size - 1);
      forward.argument = lookUp(0, forward.index);
      forwards.size--;
    }
  }

  /** The type of a conversion, whose own template arguments come after it if it is the entity. */
  Node conversionType(boolean ofEntity) {
    boolean outerFollow = argumentsFollow;
    boolean outerOperators = argumentsBelongToOperator;
    argumentsFollow |= ofEntity;
    argumentsBelongToOperator = true;
    Node type = g.types.type();
    argumentsFollow = outerFollow;
    argumentsBelongToOperator = outerOperators;
    return type;
  }

  Node constraint() {
    boolean outer = inConstraint;
    inConstraint = true;
    Node constraint = g.expressions.expression();
    inConstraint = outer;
    return constraint;
  }

  Node unnamedType(boolean ofEntity) {
    innermost = ofEntity ? null : innermost;
    in.expect('U');
    Node name =
        switch (in.next()) {
          case 't' -> Phrase.of("'unnamed#'", g.digits());
          case 'b' -> {
            g.digits();
            yield Phrase.of("'block-literal'");
          }
          case 'l' -> {
            Node signature = lambdaSignature();
            yield Phrase.of("'lambda#'#", g.digits(), signature);
          }
          default -> throw new Refusal();
        };
    in.expect('_');
    return name;
  }

  Node lambdaSignature() {
    Level outer = innermost;
    int outerLambda = lambdaDepth;
    var own = new Level(outer);
    innermost = own;
    lambdaDepth = own.depth;
    int mark = g.pending.size;
    while (seesDeclaration()) {
      g.pending.push(declaration(own));
    }
    Node[] declared = g.pending.popFrom(mark);
    innermost = declared.length == 0 ? outer : own;
    Node head = declared.length == 0 ? Word.EMPTY : new CompoundName(Word.EMPTY, declared);
    head = in.take('Q') ? Phrase.of("# requires # ", head, constraint()) : head;
    if (!in.take('v')) {
      do {
        g.pending.push(g.types.type());
      } while (in.peek() != 'E' && in.peek() != 'Q');
    }
    Node signature = Phrase.of("#(#)", head, new Lists.Items(g.pending.popFrom(mark)));
    signature = in.take('Q') ? Phrase.of("# requires #", signature, constraint()) : signature;
    in.expect('E');
    innermost = outer;
    lambdaDepth = outerLambda;
    return signature;
  }

  private boolean seesDeclaration() {
    return in.peek() == 'T' && "yknpt".indexOf(in.peek(1)) >= 0;
  }

  private Declarators.Parameter declaration(@Nullable Level level) {
    g.budget.enter();
    in.expect('T');
    Declarators.Parameter parameter =
        switch (in.next()) {
          case 'y' -> new Declarators.Parameter(new Word("typename"), invent(TYPE, level));
          case 'k' -> new Declarators.Parameter(concept(), invent(TYPE, level));
          case 'n' -> {
            Node name = invent(VALUE, level);
            yield new Declarators.Parameter(g.types.type(), name);
          }
          case 't' -> templateTemplate(invent(TEMPLATE, level));
          case 'p' -> declaration(level).asPack();
          default -> throw new Refusal();
        };
    g.budget.leave();
    return parameter;
  }

  private Node concept() {
    boolean outer = inConstraint;
    inConstraint = true;
    Node concept = g.names.name(null);
    inConstraint = outer;
    return concept;
  }

  private Declarators.Parameter templateTemplate(Node name) {
    Level outer = innermost;
    var own = new Level(outer);
    innermost = own;
    int mark = g.pending.size;
    while (in.peek() != 'E' && in.peek() != 'Q') {
      g.pending.push(declaration(own));
    }
    Node head = new CompoundName(new Word("template"), g.pending.popFrom(mark));
    Node constrained = in.take('Q') ? Phrase.of("# requires #", name, constraint()) : name;
    in.expect('E');
    innermost = outer;
    return new Declarators.Parameter(Phrase.of("# typename", head), constrained);
  }

  /** The mangling leaves out a parameter's name, so it becomes $T, $T0, $T1 and so on. */
  private Node invent(int kind, @Nullable Level level) {
    int count = invented[kind]++;
    var name =
        new Word(
            (kind == TYPE ? "$T" : kind == VALUE ? "$N" : "$TT") + (count == 0 ? "" : count - 1));
    if (level != null) {
      level.parameters.add(name);
    }
    return name;
  }
}
