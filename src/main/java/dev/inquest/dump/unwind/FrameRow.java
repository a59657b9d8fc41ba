package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import java.util.Map;

/**
 * DWARF's rules for one instruction.
 *
 * @param cfa how to find the canonical frame address: the caller's stack pointer
 * @param rules by register; one that has none keeps its value
 */
record FrameRow(Rule cfa, Map<Integer, Rule> rules, int returnColumn, boolean signalFrame) {
  sealed interface Rule {}

  record Undefined() implements Rule {}

  record FromRegister(int register, long offset) implements Rule {}

  /** The frame address plus an offset is the value or, when {@code stored}, its place. */
  record FromFrame(long offset, boolean stored) implements Rule {}

  record Computed(Bytes expression, boolean stored) implements Rule {}

  Caller caller(Activation frame) {
    Registers own = frame.registers();
    Arch arch = own.arch();
    long address =
        cfa instanceof Computed computed
            ? DwarfExpression.evaluate(computed.expression, frame)
            : value(cfa, frame, 0);
    Registers caller = own.preserved().set(arch.sp, address);
    Rule returnRule = rules.getOrDefault(returnColumn, new FromRegister(returnColumn, 0));
    if (returnRule instanceof Undefined) {
      return new Caller(caller);
    }
    for (var entry : rules.entrySet()) {
      if (isKnown(entry.getValue(), frame, address)) {
        caller.set(entry.getKey(), value(entry.getValue(), frame, address));
      } else {
        caller.forget(entry.getKey());
      }
    }
    if (!signalFrame) {
      caller.forget(returnColumn);
    }
    return new Caller(caller.set(arch.pc, value(returnRule, frame, address)), signalFrame);
  }

  /** A register that cannot be recovered need not end the walk: it may never be asked for. */
  private static boolean isKnown(Rule rule, Activation frame, long address) {
    return switch (rule) {
      case Undefined _ -> false;
      case FromRegister from -> frame.registers().has(from.register);
      case FromFrame from -> !from.stored || frame.memory().has(address + from.offset, 4);
      case Computed _ -> true;
    };
  }

  private static long value(Rule rule, Activation frame, long address) {
    return switch (rule) {
      case Undefined _ -> frame.registers().get(-1);
      case FromRegister from -> frame.registers().get(from.register) + from.offset;
      case FromFrame from ->
          from.stored ? frame.word(address + from.offset) : address + from.offset;
      case Computed computed -> {
        long result = DwarfExpression.evaluate(computed.expression, frame, address);
        yield computed.stored ? frame.word(result) : result;
      }
    };
  }
}
