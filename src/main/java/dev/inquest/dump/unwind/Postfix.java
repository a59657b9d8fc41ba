package dev.inquest.dump.unwind;

import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Breakpad's postfix language, over a frame's registers and variables of its own. */
final class Postfix {
  private final Activation frame;
  private final List<String> registerNames;
  private final Map<String, Long> variables = new HashMap<>();

  /** Names stay on the stack as names, since {@code =} may yet assign to them. */
  private final ArrayDeque<String> stack = new ArrayDeque<>();

  Postfix(Activation frame) {
    this.frame = frame;
    this.registerNames = frame.registers().arch().registerNames();
  }

  void define(String name, long value) {
    variables.put(name, frame.registers().arch().wrap(value));
  }

  /** The number of the register that a rule names, or -1. */
  int register(String name) {
    String plain = name.startsWith("$") ? name.substring(1) : name;
    return switch (plain) {
      case "fp" -> frame.registers().arch().fp;
      case "lr" -> Arch.LR;
      default -> registerNames.indexOf(plain);
    };
  }

  long evaluate(List<String> tokens) {
    run(tokens);
    return value(pop());
  }

  void run(List<String> tokens) {
    stack.clear();
    for (String token : tokens) {
      if (token.startsWith("=")) {
        long value = value(pop());
        define(pop(), value);
        // Some compilers put no space after the sign.
        if (token.length() > 1) {
          stack.push(token.substring(1));
        }
      } else if (token.equals("^")) {
        stack.push(Long.toString(frame.word(value(pop()))));
      } else if (token.length() == 1 && "+-*/%@".contains(token)) {
        long right = value(pop());
        stack.push(Long.toString(combine(token.charAt(0), value(pop()), right)));
      } else {
        stack.push(token);
      }
    }
  }

  /** Copies the registers that a program has assigned to. */
  Registers assignTo(Registers target) {
    variables.forEach((name, value) -> target.set(register(name), value));
    return target;
  }

  private static long combine(char operator, long left, long right) {
    return switch (operator) {
      case '+' -> left + right;
      case '-' -> left - right;
      case '*' -> left * right;
      case '/' -> left / Operands.divisor(right);
      case '%' -> left % Operands.divisor(right);
      default -> left & -right;
    };
  }

  private String pop() {
    if (stack.isEmpty()) {
      throw new MalformedData("a rule lacks an operand");
    }
    return stack.pop();
  }

  private long value(String token) {
    Long variable = variables.get(token);
    if (variable != null) {
      return variable;
    } else if (register(token) >= 0) {
      return frame.registers().get(register(token));
    }
    try {
      return Long.parseLong(token);
    } catch (NumberFormatException e) {
      throw new MalformedData("a rule uses " + token + ", which has no value");
    }
  }
}
