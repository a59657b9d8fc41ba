package dev.inquest.debugger;

import dev.inquest.dump.DumpedProcess;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.ModuleSymbols;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.symbols.pdb.Local;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A dump, open in the user's debugger with the files that were matched to its modules. The debugger
 * starts with the first question, and again after it has died. Its frames are joined to ours by
 * thread, program counter, stack pointer and depth of inlining. One thread at a time may ask.
 */
public final class DumpSession implements AutoCloseable {
  /** Enough to index the debug information of a program the size of clang. */
  public static final Duration TIME_LIMIT = Duration.ofMinutes(2);

  private final Debugger debugger;
  private final Path dump;
  private final DumpLauncher launcher;
  private final DumpedProcess process;

  private final SequencedMap<LoadedModule, ModuleSymbols> modules = new LinkedHashMap<>();
  private final boolean hasProgram;
  private volatile @Nullable Conversation conversation;

  /** The debugger works, but cannot answer this question. */
  public static final class NoAnswer extends UserError {
    NoAnswer(String message) {
      super(message);
    }
  }

  public DumpSession(
      Debugger debugger,
      Path dump,
      DumpedProcess process,
      Failure failure,
      SymbolFinder finder,
      Path scratch,
      Duration timeLimit) {
    this.debugger = debugger;
    this.dump = dump;

    this.process = process;

    Set<String> onStacks =
        failure.stacks().stream()
            .flatMap(stack -> stack.frames().stream())
            .map(Frame::module)
            .collect(Collectors.toSet());
    var binaries = new ArrayList<Path>();
    var unmatched = new ArrayList<>(failure.modules());
    for (LoadedModule module : failure.modules()) {
      boolean wanted =
          onStacks.contains(module.path())
              || isAlwaysNeeded(module)
              || module.equals(failure.modules().getFirst());
      ModuleSymbols symbols = wanted ? finder.find(module) : null;
      if (symbols != null && (symbols.imageFile().isPresent() || symbols.debugFile().isPresent())) {
        modules.put(module, symbols);
        symbols.imageFile().ifPresent(binaries::add);
        symbols.debugFile().ifPresent(binaries::add);
        symbols
            .imageFile()
            .filter(file -> file.toString().equals(module.path()))
            .ifPresent(_ -> unmatched.remove(module));
      }
    }
    boolean hasRust =
        failure.stacks().stream()
            .flatMap(stack -> stack.frames().stream())
            .anyMatch(frame -> frame.location() != null && frame.location().file().endsWith(".rs"));
    launcher = new DumpLauncher(debugger, dump, binaries, unmatched, hasRust, scratch, timeLimit);
    hasProgram =
        !modules.isEmpty()
            && modules.firstEntry().getKey().equals(failure.modules().getFirst())
            && modules.firstEntry().getValue().imageFile().isPresent();
  }

  /** gdb's printers for the C++ library's types come with the library. */
  private static boolean isAlwaysNeeded(LoadedModule module) {
    return module.name().startsWith("libstdc++");
  }

  /** The arguments, then the locals that are in scope. */
  public List<Value> variables(CallStack stack, int frame, Progress progress) {
    return values(ask(questionAbout(stack, frame), progress));
  }

  public List<Value> parts(Value whole, Progress progress) {
    return values(ask(new HashMap<>(Map.of("handle", whole.handle())), progress));
  }

  /** In the frame's language. Nothing can be called, as there is no process. */
  public Value evaluate(CallStack stack, int frame, String expression, Progress progress) {
    Map<String, Object> question = questionAbout(stack, frame);
    question.put("expression", expression);
    return values(ask(question, progress)).getFirst();
  }

  /** The command that opens the dump in the debugger itself, at this frame. */
  public List<String> command(CallStack stack, int frame, Progress progress) {
    Map<String, Object> question = questionAbout(stack, frame);
    question.put("command", true);
    var words = new ArrayList<>(List.of(String.valueOf(debugger.program().getFileName())));
    ask(question, progress).path("command").forEach(word -> words.add(word.asString()));
    return words;
  }

  private Map<String, Object> questionAbout(CallStack stack, int index) {
    Frame frame = stack.frames().get(index);
    DumpedProcess.FrameState state =
        process
            .frameState(stack, index)
            .filter(_ -> frame.origin() != Frame.Origin.SCAN)
            .orElseThrow(() -> new NoAnswer("This frame is a guess, or is not in the dump"));
    int inlining = (int) stack.frames().stream().skip(index).takeWhile(Frame::inlined).count();
    Set<String> onStack = stack.frames().stream().map(Frame::module).collect(Collectors.toSet());
    List<LoadedModule> known = List.copyOf(modules.keySet());
    var question = new HashMap<String, Object>();
    question.put("thread", state.thread());
    question.put("pc", state.registers().pc());
    question.put("sp", state.registers().sp());
    if (state.base() != null && hasDwarf(frame)) {
      question.put("cfa", state.base());
    }
    question.put("kept", state.frame().returnAddress() ? state.registers().named() : Map.of());
    question.put("inlining", inlining);
    question.put(
        "modules",
        IntStream.range(0, known.size())
            .filter(i -> onStack.contains(known.get(i).path()) || isAlwaysNeeded(known.get(i)))
            .boxed()
            .toList());
    question.put("locals", locals(state, inlining));
    return question;
  }

  private boolean hasDwarf(Frame frame) {
    return modules.entrySet().stream()
        .anyMatch(
            entry ->
                entry.getKey().path().equals(frame.module())
                    && entry.getValue().debugBinary().isPresent());
  }

  /**
   * lldb 19 reads a PDB's 32-bit registers from the wrong ones, and misses calls that are inlined
   * in pieces. So it is told where these variables are, and only prints them.
   */
  private List<Map<String, Object>> locals(DumpedProcess.FrameState state, int inlining) {
    Registers registers = state.registers();
    long address = registers.pc() - (state.frame().returnAddress() ? 1 : 0);
    var locals = new ArrayList<Map<String, Object>>();
    modules.forEach(
        (module, symbols) -> {
          if (registers.arch() == Arch.X64 && module.holds(address)) {
            for (Local local :
                symbols.localsAt(address - Objects.requireNonNull(module.base()), inlining)) {
              var fields =
                  new HashMap<String, Object>(
                      Map.of(
                          "name",
                          local.name(),
                          "argument",
                          local.argument(),
                          "type",
                          local.type(),
                          "wrappers",
                          local.wrappers()));
              if (registers.has(local.register())) {
                fields.put(
                    local.offset() == null ? "value" : "address",
                    registers.get(local.register())
                        + Objects.requireNonNullElse(local.offset(), 0));
              }
              locals.add(fields);
            }
          }
        });
    return locals;
  }

  private JsonNode ask(Map<String, Object> question, Progress progress) {
    Conversation current = conversation;
    if (current == null || !current.isOpen()) {
      close();
      progress.report("Starting " + debugger.name(), -1);
      current = launcher.start(request(), progress);
      conversation = current;
    }
    JsonNode answer = current.ask(question, progress);
    if (answer.has("error")) {
      String error = answer.path("error").asString();
      throw answer.path("opened").asBoolean()
          ? new NoAnswer(error)
          : new UserError(debugger.name() + " cannot open the dump: " + error);
    }
    return answer;
  }

  private Map<String, Object> request() {
    var files = new ArrayList<Map<String, Object>>();
    modules.forEach(
        (module, symbols) ->
            files.add(
                Map.of(
                    "image", symbols.imageFile().map(Path::toString).orElse(""),
                    "debug", symbols.debugFile().map(Path::toString).orElse(""),
                    "slide", Objects.requireNonNullElse(module.base(), 0L) - symbols.imageBase())));
    return Map.of("dump", dump.toString(), "modules", files, "hasProgram", hasProgram);
  }

  private static List<Value> values(JsonNode answer) {
    var values = new ArrayList<Value>();
    for (JsonNode value : answer.path("values")) {
      Long address =
          value.has("address")
              ? Long.valueOf(
                  Long.parseUnsignedLong(value.path("address").asString().substring(2), 16))
              : null;
      values.add(
          new Value(
              value.path("name").asString(),
              value.path("type").asString(),
              value.path("value").asString(),
              value.path("argument").asBoolean(),
              address,
              value.path("handle").asInt(0)));
    }
    return values;
  }

  /** Any thread may call it, also while a question waits. */
  @Override
  public void close() {
    Conversation current = conversation;
    if (current != null) {
      current.close();
    }
  }
}
