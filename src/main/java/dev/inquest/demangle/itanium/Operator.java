package dev.inquest.demangle.itanium;

import org.jspecify.annotations.Nullable;

/** What a two-letter operator code stands for. */
record Operator(String symbol, Form form, Precedence precedence) {
  enum Form {
    PREFIX,
    /** ++ and --, which are either prefix or postfix. */
    STEP,
    BINARY,
    MEMBER,
    SUBSCRIPT,
    CALL,
    CONDITIONAL,
    NEW,
    DELETE,
    NAMED_CAST,
    OF_TYPE,
    OF_EXPRESSION
  }

  static @Nullable Operator of(int first, int second) {
    return switch (String.valueOf(new char[] {(char) first, (char) second})) {
      case "ps" -> prefix("+");
      case "ng" -> prefix("-");
      case "ad" -> prefix("&");
      case "de" -> prefix("*");
      case "co" -> prefix("~");
      case "nt" -> prefix("!");
      case "aw" -> new Operator("co_await", Form.OF_EXPRESSION, Precedence.PRIMARY);
      case "pp" -> new Operator("++", Form.STEP, Precedence.POSTFIX);
      case "mm" -> new Operator("--", Form.STEP, Precedence.POSTFIX);
      case "ml" -> binary("*", Precedence.MULTIPLICATIVE);
      case "dv" -> binary("/", Precedence.MULTIPLICATIVE);
      case "rm" -> binary("%", Precedence.MULTIPLICATIVE);
      case "pl" -> binary("+", Precedence.ADDITIVE);
      case "mi" -> binary("-", Precedence.ADDITIVE);
      case "ls" -> binary("<<", Precedence.SHIFT);
      case "rs" -> binary(">>", Precedence.SHIFT);
      case "ss" -> binary("<=>", Precedence.SPACESHIP);
      case "lt" -> binary("<", Precedence.RELATIONAL);
      case "gt" -> binary(">", Precedence.RELATIONAL);
      case "le" -> binary("<=", Precedence.RELATIONAL);
      case "ge" -> binary(">=", Precedence.RELATIONAL);
      case "eq" -> binary("==", Precedence.EQUALITY);
      case "ne" -> binary("!=", Precedence.EQUALITY);
      case "an" -> binary("&", Precedence.AND);
      case "eo" -> binary("^", Precedence.XOR);
      case "or" -> binary("|", Precedence.OR);
      case "aa" -> binary("&&", Precedence.LOGICAL_AND);
      case "oo" -> binary("||", Precedence.LOGICAL_OR);
      case "aS" -> assignment("=");
      case "pL" -> assignment("+=");
      case "mI" -> assignment("-=");
      case "mL" -> assignment("*=");
      case "dV" -> assignment("/=");
      case "rM" -> assignment("%=");
      case "aN" -> assignment("&=");
      case "oR" -> assignment("|=");
      case "eO" -> assignment("^=");
      case "lS" -> assignment("<<=");
      case "rS" -> assignment(">>=");
      case "cm" -> binary(",", Precedence.COMMA);
      case "dt" -> new Operator(".", Form.MEMBER, Precedence.POSTFIX);
      case "pt" -> new Operator("->", Form.MEMBER, Precedence.POSTFIX);
      case "ds" -> new Operator(".*", Form.MEMBER, Precedence.POINTER_TO_MEMBER);
      case "pm" -> new Operator("->*", Form.MEMBER, Precedence.POINTER_TO_MEMBER);
      case "ix" -> new Operator("[]", Form.SUBSCRIPT, Precedence.POSTFIX);
      case "cl", "cp" -> new Operator("()", Form.CALL, Precedence.POSTFIX);
      case "qu" -> new Operator("?", Form.CONDITIONAL, Precedence.CONDITIONAL);
      case "nw" -> new Operator("new", Form.NEW, Precedence.UNARY);
      case "na" -> new Operator("new[]", Form.NEW, Precedence.UNARY);
      case "dl" -> new Operator("delete", Form.DELETE, Precedence.UNARY);
      case "da" -> new Operator("delete[]", Form.DELETE, Precedence.UNARY);
      case "sc" -> cast("static_cast");
      case "dc" -> cast("dynamic_cast");
      case "cc" -> cast("const_cast");
      case "rc" -> cast("reinterpret_cast");
      case "st" -> new Operator("sizeof", Form.OF_TYPE, Precedence.UNARY);
      case "sz" -> new Operator("sizeof", Form.OF_EXPRESSION, Precedence.UNARY);
      case "at" -> new Operator("alignof", Form.OF_TYPE, Precedence.UNARY);
      case "az" -> new Operator("alignof", Form.OF_EXPRESSION, Precedence.UNARY);
      case "ti" -> new Operator("typeid", Form.OF_TYPE, Precedence.POSTFIX);
      case "te" -> new Operator("typeid", Form.OF_EXPRESSION, Precedence.POSTFIX);
      case "nx" -> new Operator("noexcept", Form.OF_EXPRESSION, Precedence.UNARY);
      default -> null;
    };
  }

  boolean canBeOverloaded() {
    return switch (form) {
      case NAMED_CAST, OF_TYPE, OF_EXPRESSION -> symbol.equals("co_await");
      default -> symbol.charAt(0) != '.';
    };
  }

  String functionName() {
    return (Character.isLetter(symbol.charAt(0)) ? "operator " : "operator") + symbol;
  }

  private static Operator prefix(String symbol) {
    return new Operator(symbol, Form.PREFIX, Precedence.UNARY);
  }

  private static Operator binary(String symbol, Precedence precedence) {
    return new Operator(symbol, Form.BINARY, precedence);
  }

  private static Operator assignment(String symbol) {
    return binary(symbol, Precedence.ASSIGNMENT);
  }

  private static Operator cast(String keyword) {
    return new Operator(keyword, Form.NAMED_CAST, Precedence.POSTFIX);
  }
}
