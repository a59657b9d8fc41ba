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

/**
 * Runs a function's call frame instructions up to an address: DWARF 5, section 6.4.2. Three
 * instructions keep their operand in the opcode's low six bits.
 */
final class FrameProgram {
  private static final int MOST_SAVED_STATES = 256;

  /** Higher numbers are vector and special registers, which no caller's address depends on. */
  private static final int LAST_REGISTER = 32;

  private static final int DW_CFA_NOP = 0x00;
  private static final int DW_CFA_SET_LOC = 0x01;
  private static final int DW_CFA_ADVANCE_LOC1 = 0x02;
  private static final int DW_CFA_ADVANCE_LOC2 = 0x03;
  private static final int DW_CFA_ADVANCE_LOC4 = 0x04;
  private static final int DW_CFA_OFFSET_EXTENDED = 0x05;
  private static final int DW_CFA_RESTORE_EXTENDED = 0x06;
  private static final int DW_CFA_UNDEFINED = 0x07;
  private static final int DW_CFA_SAME_VALUE = 0x08;
  private static final int DW_CFA_REGISTER = 0x09;
  private static final int DW_CFA_REMEMBER_STATE = 0x0a;
  private static final int DW_CFA_RESTORE_STATE = 0x0b;
  private static final int DW_CFA_DEF_CFA = 0x0c;
  private static final int DW_CFA_DEF_CFA_REGISTER = 0x0d;
  private static final int DW_CFA_DEF_CFA_OFFSET = 0x0e;
  private static final int DW_CFA_DEF_CFA_EXPRESSION = 0x0f;
  private static final int DW_CFA_EXPRESSION = 0x10;
  private static final int DW_CFA_OFFSET_EXTENDED_SF = 0x11;
  private static final int DW_CFA_DEF_CFA_SF = 0x12;
  private static final int DW_CFA_DEF_CFA_OFFSET_SF = 0x13;
  private static final int DW_CFA_VAL_OFFSET = 0x14;
  private static final int DW_CFA_VAL_OFFSET_SF = 0x15;
  private static final int DW_CFA_VAL_EXPRESSION = 0x16;
  private static final int DW_CFA_NEGATE_RA_STATE_WITH_PC = 0x2c;
  private static final int DW_CFA_NEGATE_RA_STATE = 0x2d;
  private static final int DW_CFA_GNU_ARGS_SIZE = 0x2e;
  private static final int DW_CFA_GNU_NEGATIVE_OFFSET_EXTENDED = 0x2f;
  private static final int DW_CFA_ADVANCE_LOC = 0x40;
  private static final int DW_CFA_OFFSET = 0x80;
  private static final int DW_CFA_RESTORE = 0xc0;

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
      switch (opcode - operand) {
        case DW_CFA_ADVANCE_LOC -> location += operand * common.codeUnit();
        case DW_CFA_OFFSET -> set(operand, inFrame(in.uleb(), true));
        case DW_CFA_RESTORE -> restore(operand);
        default -> extended(opcode, in);
      }
    }
  }

  private void extended(int opcode, Cursor in) {
    switch (opcode) {
      // Whether a return address is signed does not matter: every address is stripped.
      case DW_CFA_NOP, DW_CFA_NEGATE_RA_STATE_WITH_PC, DW_CFA_NEGATE_RA_STATE -> {}
      case DW_CFA_SET_LOC -> location = in.unsigned(wordSize);
      case DW_CFA_ADVANCE_LOC1 -> location += in.u8() * common.codeUnit();
      case DW_CFA_ADVANCE_LOC2 -> location += in.u16() * common.codeUnit();
      case DW_CFA_ADVANCE_LOC4 -> location += in.u32() * common.codeUnit();
      case DW_CFA_OFFSET_EXTENDED -> set(in.uleb(), inFrame(in.uleb(), true));
      case DW_CFA_RESTORE_EXTENDED -> restore(in.uleb());
      case DW_CFA_UNDEFINED -> set(in.uleb(), new Undefined());
      case DW_CFA_SAME_VALUE -> {
        long register = in.uleb();
        set(register, new FromRegister((int) register, 0));
      }
      case DW_CFA_REGISTER -> set(in.uleb(), new FromRegister((int) in.uleb(), 0));
      case DW_CFA_REMEMBER_STATE -> remember();
      case DW_CFA_RESTORE_STATE -> recall();
      case DW_CFA_DEF_CFA -> defineCfa(in.uleb(), in.uleb());
      case DW_CFA_DEF_CFA_REGISTER -> defineCfa(in.uleb(), lastPlainCfa.offset());
      case DW_CFA_DEF_CFA_OFFSET -> defineCfa(lastPlainCfa.register(), in.uleb());
      case DW_CFA_DEF_CFA_EXPRESSION -> cfa = new Computed(in.take(in.uleb()), false);
      case DW_CFA_EXPRESSION -> set(in.uleb(), new Computed(in.take(in.uleb()), true));
      case DW_CFA_OFFSET_EXTENDED_SF -> set(in.uleb(), inFrame(in.sleb(), true));
      case DW_CFA_DEF_CFA_SF -> defineCfa(in.uleb(), in.sleb() * common.dataUnit());
      case DW_CFA_DEF_CFA_OFFSET_SF ->
          defineCfa(lastPlainCfa.register(), in.sleb() * common.dataUnit());
      case DW_CFA_VAL_OFFSET -> set(in.uleb(), inFrame(in.uleb(), false));
      case DW_CFA_VAL_OFFSET_SF -> set(in.uleb(), inFrame(in.sleb(), false));
      case DW_CFA_VAL_EXPRESSION -> set(in.uleb(), new Computed(in.take(in.uleb()), false));
      case DW_CFA_GNU_ARGS_SIZE -> in.uleb();
      case DW_CFA_GNU_NEGATIVE_OFFSET_EXTENDED -> set(in.uleb(), inFrame(-in.uleb(), true));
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
