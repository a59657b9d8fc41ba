package dev.inquest.dump.unwind;

import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.symbols.breakpad.BreakpadFile;
import dev.inquest.symbols.breakpad.WindowsFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code STACK WIN} and {@code STACK CFI} records of a Breakpad symbol file. */
record BreakpadTable(BreakpadFile file) implements UnwindTable {
  @Override
  public @Nullable Caller caller(Activation frame, long base) {
    long offset = frame.instruction() - base;
    WindowsFrame layout =
        frame.registers().arch() == Arch.X86 ? file.windowsFrame(offset).orElse(null) : null;
    return layout != null ? byLayout(frame, layout) : byRules(frame, file.callFrameRules(offset));
  }

  /** The bytes that the function at an offset leaves on its caller's stack. */
  long parameterSize(long offset) {
    return file.windowsFrame(offset)
        .map(WindowsFrame::parameterSize)
        .orElseGet(() -> file.parameterSize(offset).orElse(0));
  }

  private static Caller byLayout(Activation frame, WindowsFrame layout) {
    Registers own = frame.registers();
    Arch arch = own.arch();
    long savedEnd = own.sp() + frame.calleeParameters() + layout.savedRegisterSize();
    long returnSlot = savedEnd + layout.localSize();
    String program = layout.program();
    if (program == null) {
      Registers restored = own.copy().set(arch.sp, returnSlot);
      if (layout.allocatesBasePointer()) {
        restored.set(arch.fp, frame.word(savedEnd - 8));
      }
      return Caller.afterReturn(frame, restored);
    }
    // A function that aligns its stack has a frame of no fixed size, and so keeps ebp.
    long search = program.contains("@") && own.has(arch.fp) ? own.get(arch.fp) + 4 : returnSlot;
    var machine = new Postfix(frame);
    machine.define(".cbCalleeParams", frame.calleeParameters());
    machine.define(".cbParams", layout.parameterSize());
    machine.define(".cbSavedRegs", layout.savedRegisterSize());
    machine.define(".cbLocals", layout.localSize());
    machine.define(".raSearch", search);
    machine.define(".raSearchStart", search);
    machine.run(words(program));
    Registers caller = machine.assignTo(own.preserved());
    if (!caller.has(arch.pc)) {
      throw new MalformedData("a frame's program gives no return address");
    }
    return new Caller(caller);
  }

  private static @Nullable Caller byRules(Activation frame, List<String> lines) {
    Map<String, List<String>> rules = new HashMap<>();
    List<String> rule = new ArrayList<>();
    for (String word : words(String.join(" ", lines))) {
      if (word.endsWith(":")) {
        rule = new ArrayList<>();
        rules.put(word.substring(0, word.length() - 1), rule);
      } else {
        rule.add(word);
      }
    }
    List<String> cfaRule = rules.remove(".cfa");
    List<String> returnRule = rules.remove(".ra");
    if (cfaRule == null || returnRule == null) {
      return null;
    }
    Arch arch = frame.registers().arch();
    var machine = new Postfix(frame);
    long cfa = machine.evaluate(cfaRule);
    machine.define(".cfa", cfa);
    Registers caller = frame.registers().preserved().set(arch.sp, cfa);
    if (returnRule.contains(".undef")) {
      return new Caller(caller);
    }
    rules.forEach(
        (name, expression) -> {
          try {
            caller.set(machine.register(name), machine.evaluate(expression));
          } catch (MalformedData e) {
            caller.forget(machine.register(name));
          }
        });
    return new Caller(caller.set(arch.pc, machine.evaluate(returnRule)));
  }

  private static List<String> words(String text) {
    var words = new ArrayList<>(List.of(text.split(" ", 0)));
    words.removeIf(String::isEmpty);
    return words;
  }
}
