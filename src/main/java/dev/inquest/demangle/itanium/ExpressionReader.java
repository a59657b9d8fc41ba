package dev.inquest.demangle.itanium;

import static dev.inquest.demangle.itanium.Precedence.ASSIGNMENT;
import static dev.inquest.demangle.itanium.Precedence.CAST;
import static dev.inquest.demangle.itanium.Precedence.COMMA;
import static dev.inquest.demangle.itanium.Precedence.LOGICAL_OR;
import static dev.inquest.demangle.itanium.Precedence.UNARY;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;

/** Reads the expressions in template arguments, {@code decltype} and constraints. */
final class ExpressionReader {
  private final ItaniumGrammar g;
  private final MangledInput in;

  ExpressionReader(ItaniumGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  Node expression() {
    g.budget.enter();
    boolean global = in.take("gs");
    Operator operator = Operator.of(in.peek(), in.peek(1));
    Node expression = operator == null ? other(global) : operation(operator, global ? "::" : "");
    g.budget.leave();
    return expression;
  }

  private Node operation(Operator operator, String scope) {
    boolean parenthesised = in.sees("cp");
    in.at += 2;
    Precedence level = operator.precedence();
    String symbol = operator.symbol();
    return switch (operator.form()) {
      case PREFIX -> prefix(symbol, level);
      case STEP ->
          in.take('_')
              ? prefix(symbol, level)
              : Phrase.of(level, "#" + symbol, level.allowing(expression()));
      case BINARY -> binary(symbol, level);
      case MEMBER ->
          Phrase.of(
              level, "#" + symbol + "#", level.allowing(expression()), level.above(expression()));
      case SUBSCRIPT -> Phrase.of(level, "#[#]", level.above(expression()), expression());
      case CALL -> Phrase.of(level, parenthesised ? "(#)(#)" : "#(#)", expression(), listUpTo('E'));
      case CONDITIONAL ->
          Phrase.of(
              level,
              "# ? # : #",
              level.above(expression()),
              expression(),
              ASSIGNMENT.allowing(expression()));
      case NEW -> allocation(scope + symbol);
      case DELETE -> Phrase.of(level, scope + symbol + " #", expression());
      case NAMED_CAST ->
          Phrase.of(
              level,
              "#(#)",
              new CompoundName(new Word(symbol), new Node[] {g.types.type()}),
              expression());
      case OF_TYPE -> Phrase.of(level, symbol + " (#)", g.types.type());
      case OF_EXPRESSION -> Phrase.of(level, symbol + " (#)", expression());
    };
  }

  private Node prefix(String symbol, Precedence level) {
    return Phrase.of(level, symbol + "#", level.above(expression()));
  }

  private Node binary(String symbol, Precedence level) {
    String format = level == COMMA ? "#, #" : "# " + symbol + " #";
    Node operation =
        level == ASSIGNMENT
            ? Phrase.of(level, format, LOGICAL_OR.above(expression()), level.allowing(expression()))
            : Phrase.of(level, format, level.allowing(expression()), level.above(expression()));
    return symbol.equals(">") || symbol.equals(">>") ? new Greater(operation) : operation;
  }

  private Node allocation(String keyword) {
    Lists.Items placement = listUpTo('_');
    Node type = g.types.type();
    in.take("pi");
    Lists.Items initialiser = listUpTo('E');
    String format =
        keyword
            + (placement.items.length > 0 ? "(#) #" : "# #")
            + (initialiser.items.length > 0 ? "(#)" : "");
    return Phrase.of(UNARY, format, placement, type, initialiser);
  }

  private Node other(boolean global) {
    int first = in.peek();
    if (first == 'L') {
      return LiteralReader.read(g, in);
    }
    if (first == 'T') {
      return g.templates.parameter();
    }
    if (in.take('u')) {
      return vendor();
    }
    if (in.seesDigit() || in.sees("sr") || in.sees("on") || in.sees("dn")) {
      return UnresolvedNames.read(g, in, global);
    }
    String code = in.since(in.skip(2));
    return switch (code) {
      case "cv" -> conversion();
      case "fp" -> in.take('T') ? new Word("this") : functionParameter();
      case "fL" -> in.seesDigit() ? outerParameter() : fold(code);
      case "fl", "fr", "fR" -> fold(code);
      case "il" -> Phrase.of("{#}", initialisers());
      case "tl" -> braced(g.types.type());
      case "sp" -> new Lists.Expansion(expression());
      case "sZ" ->
          in.peek() == 'T'
              ? Phrase.of("sizeof...(#)", new Lists.Expansion(g.templates.parameter()))
              : Phrase.of("sizeof... (#)", expression());
      case "sP" -> Phrase.of("sizeof... (#)", new Lists.Items(g.templates.argumentsUpToEnd()));
      case "tw" -> Phrase.of("throw #", expression());
      case "tr" -> new Word("throw");
      case "mc" -> memberConversion();
      case "so" -> subobject();
      case "rq" -> Phrase.of("requires {# }", requirements());
      case "rQ" ->
          Phrase.of("requires (#) {# }", new Lists.Items(g.types.typesUpTo('_')), requirements());
      default -> throw new Refusal();
    };
  }

  private Lists.Items listUpTo(char end) {
    int mark = g.pending.size;
    while (!in.take(end)) {
      g.pending.push(COMMA.above(expression()));
    }
    return new Lists.Items(g.pending.popFrom(mark));
  }

  private Node conversion() {
    Node type = g.templates.conversionType(false);
    return Phrase.of(
        CAST, "(#)(#)", type, in.take('_') ? listUpTo('E') : COMMA.above(expression()));
  }

  private Node vendor() {
    Word name = g.names.identifier();
    Node arguments;
    if (name.text().equals("__uuidof") && (in.peek() == 't' || in.peek() == 'z')) {
      arguments = in.next() == 't' ? g.types.type() : expression();
    } else {
      arguments = new Lists.Items(g.templates.argumentsUpToEnd());
    }
    return Phrase.of(Precedence.POSTFIX, "#(#)", name, arguments);
  }

  private Node outerParameter() {
    g.digits();
    in.expect('p');
    return functionParameter();
  }

  private Node functionParameter() {
    g.types.qualifiers();
    Node parameter = Phrase.of("fp#", g.digits());
    in.expect('_');
    return parameter;
  }

  private Node fold(String code) {
    Operator operator = Operator.of(in.next(), in.next());
    if (operator == null
        || (operator.form() != Operator.Form.BINARY
            && operator.precedence() != Precedence.POINTER_TO_MEMBER)) {
      throw new Refusal();
    }
    String symbol = " " + operator.symbol() + " ";
    String both = "(#" + symbol + "..." + symbol + "#)";
    return switch (code) {
      case "fl" -> Phrase.of("(..." + symbol + "#)", foldedPack());
      case "fr" -> Phrase.of("(#" + symbol + "...)", foldedPack());
      case "fL" -> Phrase.of(both, CAST.allowing(expression()), foldedPack());
      default -> Phrase.of(both, foldedPack(), CAST.allowing(expression()));
    };
  }

  private Node foldedPack() {
    return Phrase.of("(#)", new Lists.Expansion(expression()));
  }

  private Node braced(Node type) {
    Lists.Items elements = initialisers();
    Node text =
        type instanceof Declarators.Array array
            ? LiteralReader.string(array, elements.items)
            : null;
    return text == null ? Phrase.of("#{#}", type, elements) : text;
  }

  private Lists.Items initialisers() {
    int mark = g.pending.size;
    while (!in.take('E')) {
      g.pending.push(COMMA.above(initialiser()));
    }
    return new Lists.Items(g.pending.popFrom(mark));
  }

  private Node initialiser() {
    if (!seesDesignator()) {
      return expression();
    }
    g.budget.enter();
    in.at++;
    Node designator =
        switch (in.next()) {
          case 'i' -> Phrase.of(".#", g.names.identifier());
          case 'x' -> Phrase.of("[#]", expression());
          default -> Phrase.of("[# ... #]", expression(), expression());
        };
    Node designated = Phrase.of(seesDesignator() ? "##" : "# = #", designator, initialiser());
    g.budget.leave();
    return designated;
  }

  private boolean seesDesignator() {
    return in.peek() == 'd' && "ixX".indexOf(in.peek(1)) >= 0;
  }

  private Node memberConversion() {
    Node conversion = Phrase.of(UNARY, "(#)(#)", g.types.type(), expression());
    offset();
    in.expect('E');
    return conversion;
  }

  private Node subobject() {
    Node type = g.types.type();
    Node subobject = Phrase.of("#.<# at offset #>", expression(), type, offset());
    while (in.take('_')) {
      g.digits(); // Which member of a union.
    }
    in.take('p'); // One past the end.
    in.expect('E');
    return subobject;
  }

  private Node offset() {
    return in.seesDigit() || in.peek() == 'n' ? g.signedNumber() : new Word("0");
  }

  private Node requirements() {
    int mark = g.pending.size;
    do {
      g.pending.push(
          switch (in.next()) {
            case 'X' -> validExpression();
            case 'T' -> Phrase.of(" typename #;", g.types.type());
            case 'Q' -> Phrase.of(" requires #;", expression());
            default -> throw new Refusal();
          });
    } while (!in.take('E'));
    Node[] all = g.pending.popFrom(mark);
    return Phrase.of("#".repeat(all.length), all);
  }

  private Node validExpression() {
    Node expression = expression();
    String noexcept = in.take('N') ? " noexcept" : "";
    if (in.take('R')) {
      return Phrase.of(" {#}" + noexcept + " -> #;", expression, g.names.name(null));
    }
    return Phrase.of(noexcept.isEmpty() ? " #;" : " {#} noexcept;", expression);
  }

  /** An operation with ">", which has parentheses unless a template argument gives it some. */
  private static final class Greater extends Node {
    private final Node operation;

    Greater(Node operation) {
      this.operation = operation;
    }

    @Override
    void left(Printer p) {
      p.contextUses++;
      p.print(p.brackets <= 0 ? Phrase.of("(#)", operation) : operation);
    }

    @Override
    Precedence precedence() {
      return operation.precedence();
    }
  }
}
