package dev.inquest.dump.code;

import com.github.icedland.iced.x86.Instruction;
import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One frame as the processor saw it. Each part is empty if the dump lacks it.
 *
 * @param stack the words from the frame's stack pointer up
 */
public record MachineState(List<Line> code, List<Word> registers, List<Word> stack) {
  private static final int LINES_BEFORE = 8;
  private static final int LINES_AFTER = 5;
  private static final int STACK_WORDS = 48;
  private static final int LONGEST_TEXT = 48;
  private static final int SHORTEST_TEXT = 4;
  private static final int LARGEST_STACK = 8 << 20;

  /**
   * @param target the function or variable that it refers to, or empty
   * @param current whether the frame stands at it: it faulted, or it is the call
   */
  public record Line(
      long address, String text, String target, @Nullable Location location, boolean current) {}

  /** {@code meaning} is what the value points to, or empty. */
  public record Word(String name, long value, String meaning) {}

  public static MachineState of(AddressSpace space, Frame frame, Registers known) {
    var registers = new ArrayList<Word>();
    known
        .named()
        .forEach(
            (name, value) -> registers.add(new Word(name, value, meaning(space, known, value))));
    if (frame.returnAddress() && space.snapshot().os() != Os.WINDOWS) {
      // These are callee-saved only on Windows.
      registers.removeIf(word -> word.name().equals("rsi") || word.name().equals("rdi"));
    }
    var stack = new ArrayList<Word>();
    int size = known.arch().wordSize;
    for (int offset = 0; offset < STACK_WORDS * size; offset += size) {
      if (space.snapshot().memory().has(known.sp() + offset, size)) {
        long value = space.snapshot().memory().read(known.sp() + offset, size);
        stack.add(
            new Word("sp+0x" + Integer.toHexString(offset), value, meaning(space, known, value)));
      }
    }
    return new MachineState(codeOf(space, frame, known).code, registers, stack);
  }

  /** Only the code, which spares reading the symbols of every module that a word points into. */
  public static MachineState codeOf(AddressSpace space, Frame frame, Registers known) {
    return new MachineState(code(space, known.pc(), frame.returnAddress()), List.of(), List.of());
  }

  private static List<Line> code(AddressSpace space, long pc, boolean afterCall) {
    long current = afterCall ? pc - 1 : pc;
    List<Instruction> before = X86.before(space, pc);
    var all =
        new ArrayList<>(before.subList(Math.max(0, before.size() - LINES_BEFORE), before.size()));
    Instruction next = X86.at(space, pc);
    for (int i = 0; i <= LINES_AFTER && next != null; i++, next = X86.at(space, next.getNextIP())) {
      all.add(next);
    }
    String function = function(space.sourceAt(current));
    var lines = new ArrayList<Line>();
    for (Instruction instruction : all) {
      long address = instruction.getIP();
      List<SourceFrame> source = space.sourceAt(address);
      if (function(source).equals(function)) {
        SourceFrame place = source.isEmpty() ? null : source.getFirst();
        Location location =
            place == null || place.file() == null || place.line() == 0
                ? null
                : new Location(place.file(), place.line(), null);
        lines.add(
            new Line(
                address,
                X86.text(instruction),
                target(space, instruction),
                location,
                address <= current && current < instruction.getNextIP()));
      }
    }
    return lines.stream().anyMatch(Line::current) ? lines : List.of();
  }

  private static String function(List<SourceFrame> source) {
    return source.isEmpty() ? "" : String.valueOf(source.getLast().name());
  }

  private static String target(AddressSpace space, Instruction instruction) {
    long address =
        instruction.isIPRelativeMemoryOperand()
            ? instruction.ipRelativeMemoryAddress()
            : instruction.getNearBranchTarget();
    return Objects.requireNonNullElse(space.nameAt(address), "");
  }

  private static String meaning(AddressSpace space, Registers registers, long value) {
    String name = space.nameAt(value);
    DumpedModule module = space.moduleAt(value);
    if (name != null) {
      return name;
    }
    Bytes held = space.bytesAt(value);
    String text = quoted(held);
    if (module != null) {
      return (module.described().name()
              + "+0x"
              + Long.toHexString(value - module.start())
              + " "
              + text)
          .strip();
    }
    long above = value - registers.sp();
    if (above >= 0
        && above < space.snapshot().memory().from(registers.sp()).size()
        && above < LARGEST_STACK) {
      return ("sp+0x" + Long.toHexString(above) + " " + text).strip();
    }
    // An object of a class with virtual functions starts with the address of its vtable.
    String pointee = held.size() >= 8 ? space.nameAt(space.word(value)) : null;
    return pointee != null ? "points to " + pointee : text;
  }

  private static String quoted(Bytes bytes) {
    int length = 0;
    while (length < Math.min(bytes.size(), LONGEST_TEXT)
        && bytes.u8(length) >= ' '
        && bytes.u8(length) < 0x7f) {
      length++;
    }
    boolean ended = length < bytes.size() && bytes.u8(length) == 0;
    return length == LONGEST_TEXT || (ended && length >= SHORTEST_TEXT)
        ? '"' + bytes.utf8(0, length) + (ended ? "\"" : "\"…")
        : "";
  }
}
