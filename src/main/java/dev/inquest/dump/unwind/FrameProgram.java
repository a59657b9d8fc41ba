package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.unwind.FrameRow.Computed;
import dev.inquest.dump.unwind.FrameRow.FromFrame;
import dev.inquest.dump.unwind.FrameRow.FromRegister;
import dev.inquest.dump.unwind.FrameRow.Rule;
import dev.inquest.dump.unwind.FrameRow.Undefined;
import dev.inquest.dump.unwind.FrameSection.Common;
import dev.inquest.dump.unwind.FrameSection.Entry;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** Runs a function's {@code DW_CFA} instructions up to an address. */
final class FrameProgram {
  private static final int MOST_SAVED_STATES = 256;

  /** Higher numbers are vector and special registers, which no caller's address depends on. */
  private static final int LAST_REGISTER = 32;

  private record State(Rule cfa, Map<Integer, Rule> rules) {}

  private final Common common;
  private final int wordSize;
  private final ArrayDeque<State> saved = new ArrayDeque<>();
  private Rule cfa = new Undefined();
  private FromRegister lastPlainCfa = new FromRegister(-1, 0);
  private Map<Integer, Rule> rules = new HashMap<>();
  private Map<Integer, Rule> initial = Map.of();
  private long location;

  private FrameProgram(Entry entry, int wordSize) {
    this.common = entry.common();
    this.wordSize = wordSize;
    this.location = entry.start();
  }

  static FrameRow rowAt(Entry entry, long pc, int wordSize) {
    var program = new FrameProgram(entry, wordSize);
    Common common = entry.common();
    program.run(common.program(), pc);
    program.initial = new HashMap<>(program.rules);
    program.run(entry.program(), pc);
    return new FrameRow(program.cfa, program.rules, common.returnColumn(), common.signalFrame());
  }

  private void run(Bytes code, long pc) {
    var in = new Cursor(code, 0);
    while (in.hasMore() && location <= pc) {
      int opcode = in.u8();
      int operand = opcode & 0x3f;
      switch (opcode >> 6) {
        case 1 -> location += operand * common.codeUnit();
        case 2 -> set(operand, inFrame(in.uleb(), true));
        case 3 -> restore(operand);
        default -> extended(opcode, in);
      }
    }
  }

  private void extended(int opcode, Cursor in) {
    switch (opcode) {
      // 0x2d toggles return address signing; signatures are stripped from every address anyway.
      case 0x00, 0x2c, 0x2d -> {}
      case 0x01 -> location = in.unsigned(wordSize);
      case 0x02 -> location += in.u8() * common.codeUnit();
      case 0x03 -> location += in.u16() * common.codeUnit();
      case 0x04 -> location += in.u32() * common.codeUnit();
      case 0x05 -> set(in.uleb(), inFrame(in.uleb(), true));
      case 0x06 -> restore(in.uleb());
      case 0x07 -> set(in.uleb(), new Undefined());
      case 0x08 -> {
        long register = in.uleb();
        set(register, new FromRegister((int) register, 0));
      }
      case 0x09 -> set(in.uleb(), new FromRegister((int) in.uleb(), 0));
      case 0x0a -> remember();
      case 0x0b -> recall();
      case 0x0c -> defineCfa(in.uleb(), in.uleb());
      case 0x0d -> defineCfa(in.uleb(), lastPlainCfa.offset());
      case 0x0e -> defineCfa(lastPlainCfa.register(), in.uleb());
      case 0x0f -> cfa = new Computed(in.take(in.uleb()), false);
      case 0x10 -> set(in.uleb(), new Computed(in.take(in.uleb()), true));
      case 0x11 -> set(in.uleb(), inFrame(in.sleb(), true));
      case 0x12 -> defineCfa(in.uleb(), in.sleb() * common.dataUnit());
      case 0x13 -> defineCfa(lastPlainCfa.register(), in.sleb() * common.dataUnit());
      case 0x14 -> set(in.uleb(), inFrame(in.uleb(), false));
      case 0x15 -> set(in.uleb(), inFrame(in.sleb(), false));
      case 0x16 -> set(in.uleb(), new Computed(in.take(in.uleb()), false));
      case 0x2e -> in.uleb();
      case 0x2f -> set(in.uleb(), inFrame(-in.uleb(), true));
      default -> throw new MalformedData("unknown call frame instruction " + opcode);
    }
  }

  private Rule inFrame(long units, boolean stored) {
    return new FromFrame(units * common.dataUnit(), stored);
  }

  private void defineCfa(long register, long offset) {
    lastPlainCfa = new FromRegister((int) register, offset);
    cfa = lastPlainCfa;
  }

  private void set(long register, Rule rule) {
    if (register >= 0 && register <= LAST_REGISTER) {
      rules.put((int) register, rule);
    }
  }

  private void restore(long register) {
    Rule rule = initial.get((int) register);
    if (rule == null) {
      rules.remove((int) register);
    } else {
      set(register, rule);
    }
  }

  private void remember() {
    if (saved.size() == MOST_SAVED_STATES) {
      throw new MalformedData("too many remembered states");
    }
    saved.push(new State(cfa, new HashMap<>(rules)));
  }

  private void recall() {
    State state = saved.poll();
    if (state == null) {
      throw new MalformedData("no remembered state");
    }
    cfa = state.cfa;
    rules = state.rules;
    lastPlainCfa = cfa instanceof FromRegister plain ? plain : lastPlainCfa;
  }
}
