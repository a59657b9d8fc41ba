package dev.inquest.demangle.itanium;

/** How tightly an expression binds, tightest first. */
enum Precedence {
  PRIMARY,
  POSTFIX,
  UNARY,
  CAST,
  POINTER_TO_MEMBER,
  MULTIPLICATIVE,
  ADDITIVE,
  SHIFT,
  SPACESHIP,
  RELATIONAL,
  EQUALITY,
  AND,
  XOR,
  OR,
  LOGICAL_AND,
  LOGICAL_OR,
  CONDITIONAL,
  ASSIGNMENT,
  COMMA;

  /** The operand, in parentheses if it binds less tightly than this. */
  Node allowing(Node operand) {
    return operand.precedence().compareTo(this) > 0 ? Phrase.of("(#)", operand) : operand;
  }

  /** The operand, in parentheses unless it binds more tightly than this. */
  Node above(Node operand) {
    return operand.precedence().compareTo(this) >= 0 ? Phrase.of("(#)", operand) : operand;
  }
}
