package dev.inquest.text.event;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Location;
import dev.inquest.model.Span;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.text.frames.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A failure while it is being read. Its fields mean what those of {@link Failure} do. */
public final class Event {
  public Kind kind;
  public @Nullable String tool;
  public @Nullable String version;
  public @Nullable String commit;
  public @Nullable String target;
  public @Nullable String message;

  /** How the program ended, such as its signal. It is the message if nothing says why. */
  public @Nullable String outcome;

  public @Nullable Location location;
  public @Nullable String pass;
  public @Nullable Invocation command;
  public final List<Excerpt> ir = new ArrayList<>();
  public final List<Excerpt> context = new ArrayList<>();

  /** Whether this is only someone else's word that a program died, such as the shell's. */
  public boolean hearsay;

  /** Whether it is reported only if there is no other event. A stack makes it count. */
  public boolean minor;

  /** The number by which a debugger or report knows the thread that crashed. */
  public @Nullable String crashedThread;

  /** Which family of linkers worded a failed link. */
  public @Nullable String wording;

  final Map<String, Symbol> symbols = new LinkedHashMap<>();
  final Map<String, LoadedModule> modules = new LinkedHashMap<>();
  final Map<String, String> details = new LinkedHashMap<>();
  final Map<String, Long> registers = new LinkedHashMap<>();
  final List<Stack> stacks = new ArrayList<>();

  /** The parts of a report that have been seen. One that comes again starts another event. */
  final Set<String> parts = new HashSet<>();

  Span span;
  int firstLine;
  int lastLine;

  Event(Kind kind, Span span, int line) {
    this.kind = kind;
    this.span = span;
    this.firstLine = line;
    this.lastLine = line;
  }

  public boolean has(String part) {
    return parts.contains(part);
  }

  /** Whether it has a stack beyond the one frame that a debugger shows on stopping. */
  public boolean hasStack() {
    return stacks.size() > 1 || (stacks.size() == 1 && !stacks.getFirst().isGlimpse());
  }

  /** The first value given for a detail stands. */
  public void detail(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      details.putIfAbsent(name, value);
    }
  }

  public @Nullable String detail(String name) {
    return details.get(name);
  }

  /** Adds a line to the message, if there is one and it lacks the line. */
  public void explain(String line) {
    if (message != null && !message.contains(line)) {
      message += "\n" + line;
    }
  }

  public void signal(@Nullable String name) {
    detail(Failure.SIGNAL, name);
  }

  public void faultAddress(@Nullable Long address) {
    detail(Failure.FAULT_ADDRESS, address == null ? null : "0x" + Long.toHexString(address));
  }

  public void register(String name, @Nullable Long value) {
    if (value != null) {
      registers.putIfAbsent(name, value);
    }
  }

  public void symbol(String raw, Symbol.Role role, Span where) {
    symbol(raw, Demangler.full(raw), role, where);
  }

  public void symbol(String raw, String demangled, Symbol.Role role, Span where) {
    symbols.merge(
        raw,
        new Symbol(raw, demangled, role, where),
        (known, given) -> known.demangled().equals(raw) && !demangled.equals(raw) ? given : known);
  }

  public boolean hasSymbols() {
    return !symbols.isEmpty();
  }

  /** Adds a stack that a dialect has read by itself. */
  public void addStack(String title, boolean crashed, Layout layout, List<Frame> frames) {
    if (!frames.isEmpty()) {
      var stack = new Stack(title, crashed, layout);
      stack.frames.addAll(frames);
      stacks.add(stack);
    }
  }

  public void module(LoadedModule module) {
    modules.putIfAbsent(module.path(), module);
  }

  /** Says that a compiler or linker itself failed. */
  public void inCompiler(@Nullable String name) {
    kind = Kind.COMPILER_CRASH;
    tool = tool == null ? name : tool;
  }

  @Nullable String headline() {
    return message != null ? message : outcome;
  }

  /** Whether it says no more than that a program died. */
  boolean isBare() {
    return hearsay
        || (message == null
            && location == null
            && stacks.isEmpty()
            && pass == null
            && command == null);
  }

  /** The first line of the message. */
  String gist() {
    return message == null ? "" : message.lines().findFirst().orElse("");
  }

  List<Frame> frames() {
    return stacks.isEmpty() ? List.of() : stacks.getFirst().frames;
  }

  boolean isLink() {
    return kind == Kind.LINK_ERROR;
  }

  Failure toFailure() {
    var loaded = new ModuleTable(modules.values());
    return Failure.builder(kind)
        .tool(tool == null ? null : new Tool(tool, version, commit, target))
        .message(headline())
        .location(location)
        .pass(pass)
        .symbols(List.copyOf(symbols.values()))
        .ir(ir)
        .context(context)
        .stacks(
            stacks.stream()
                .map(
                    stack ->
                        stack.finish(loaded, stack == stacks.getFirst() ? registers : Map.of()))
                .toList())
        .modules(List.copyOf(modules.values()))
        .command(command)
        .details(details)
        .span(span)
        .build();
  }
}
