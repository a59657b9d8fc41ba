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
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.match.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The facts that a rule read from one line or a few. {@link Assembler} finds the event that they
 * belong to. The methods that add a fact ignore null.
 */
public final class Fragment extends Facts {
  /**
   * Where a fragment comes in the output of a crash, which decides whether it joins the last event.
   */
  enum Role {
    /** The first line of a report. */
    START,
    /** Why the program stops, such as a failed assertion. */
    CAUSE,
    /** A line between the cause, if any, and the stack, such as "Stack dump:". */
    NOTICE,
    /** A handler or debugger reports a signal, and a stack follows. */
    SIGNAL,
    /** A generic line such as "Caught signal 11". One report may have several. */
    DEATH,
    /** The parent process (a driver, shell or build tool) reports how the program ended. */
    EXIT,
    /** Stands alone, and is reported only if nothing else is. */
    MINOR,
    /** Continues an event that the rule has picked. */
    CONTINUATION,
    /**
     * Applies to the next event with the same part, as gdb's "Starting program:" does. The line is
     * not consumed.
     */
    PREAMBLE,
    /** A tool's version, outside any crash. The line is not consumed. */
    TOOL_VERSION,
    /** Not a failure. Its lines, and the stack that it heads, are consumed and dropped. */
    IGNORED
  }

  record Heading(String title, boolean crashed) {}

  Role role;
  String part;
  @Nullable Event event;
  @Nullable Heading heading;
  @Nullable Boolean minor;
  boolean inCompiler;
  boolean overrides;
  boolean secondHand;
  boolean cancelsStack;

  /** The other lines that it consumes, as distances from the cursor. */
  final List<Integer> lines = new ArrayList<>();

  /** Further lines for the message, if there is one. */
  final List<String> explanation = new ArrayList<>();

  Fragment(Role role, Kind kind, String part) {
    super(kind);
    this.role = role;
    this.part = part;
    parts.add(part);
  }

  public static Fragment start(Kind kind, String part) {
    return new Fragment(Role.START, kind, part);
  }

  public static Fragment cause(Kind kind, String message) {
    return new Fragment(Role.CAUSE, kind, "cause").message(message);
  }

  public static Fragment notice(Kind kind, String part) {
    return new Fragment(Role.NOTICE, kind, part);
  }

  public static Fragment signalled(Kind kind, String part, @Nullable String signal) {
    return new Fragment(Role.SIGNAL, kind, part).signal(signal);
  }

  public static Fragment exit(Kind kind, String part, @Nullable String signal) {
    return new Fragment(Role.EXIT, kind, part).signal(signal);
  }

  public static Fragment minor(Kind kind, String message) {
    return new Fragment(Role.MINOR, kind, "minor").message(message);
  }

  public static Fragment continuation() {
    return new Fragment(Role.CONTINUATION, Kind.CRASH, "continuation");
  }

  public static Fragment preamble(String part) {
    return new Fragment(Role.PREAMBLE, Kind.CRASH, part);
  }

  public static Fragment toolVersion(String tool) {
    return new Fragment(Role.TOOL_VERSION, Kind.CRASH, "tool version").tool(tool);
  }

  public static Fragment ignored() {
    return new Fragment(Role.IGNORED, Kind.CRASH, "ignored");
  }

  /** Makes it a continuation of the event, unless that is null. */
  public Fragment into(@Nullable Event known) {
    event = known;
    role = known == null ? role : Role.CONTINUATION;
    return this;
  }

  public Fragment part(String name) {
    parts.add(name);
    return this;
  }

  public Fragment line(int distance) {
    lines.add(distance);
    return this;
  }

  public Fragment lines(int first, int last) {
    IntStream.rangeClosed(first, last).forEach(lines::add);
    return this;
  }

  /** Makes its values replace those that the event already has. */
  public Fragment overriding() {
    overrides = true;
    return this;
  }

  public Fragment minor(boolean value) {
    minor = value;
    return this;
  }

  /**
   * Marks an event that it starts as a mere summary, such as a sanitizer's SUMMARY line pasted
   * alone.
   */
  public Fragment secondHand() {
    secondHand = true;
    return this;
  }

  /** Claims the next stack for the event, with its title and whether it is the one that crashed. */
  public Fragment claimsStack(String title, boolean crashed) {
    heading = new Heading(title, crashed);
    return this;
  }

  /**
   * Claims the next stack as the one that crashed or, if the event has that already, as a further
   * one with this title.
   */
  public Fragment claimsStack(Event known, String titleOfSecond) {
    return claimsStack(known.hasStack() ? titleOfSecond : "", !known.hasStack());
  }

  /** Cancels an earlier {@link #claimsStack}: no stack is coming. */
  public Fragment cancelsStack() {
    cancelsStack = true;
    return this;
  }

  /** Marks it as a crash of the compiler or linker itself. */
  public Fragment inCompiler(@Nullable String name) {
    inCompiler = true;
    return tool(name);
  }

  public Fragment tool(@Nullable String name) {
    tool = name == null ? tool : name;
    return this;
  }

  public Fragment version(@Nullable String number, @Nullable String hash) {
    version = number;
    commit = hash;
    return this;
  }

  public Fragment target(@Nullable String triple) {
    target = triple;
    return this;
  }

  public Fragment message(@Nullable String text) {
    message = text;
    return this;
  }

  public Fragment explain(@Nullable String line) {
    if (line != null) {
      explanation.add(line);
    }
    return this;
  }

  /** Also sets the signal, if the text names one. */
  public Fragment outcome(@Nullable String text) {
    outcome = text;
    return signal(text == null ? null : Signals.in(text));
  }

  public Fragment location(@Nullable Location place) {
    location = place;
    return this;
  }

  public Fragment location(@Nullable String file, @Nullable String line, @Nullable String column) {
    return file == null || file.isEmpty() ? this : location(Numbers.location(file, line, column));
  }

  public Fragment pass(@Nullable String name) {
    pass = name == null ? pass : name;
    return this;
  }

  public Fragment command(@Nullable Invocation invocation) {
    command = invocation;
    return this;
  }

  public Fragment crashedThread(@Nullable String number) {
    crashedThread = number;
    return this;
  }

  public Fragment linkerFamily(@Nullable String family) {
    linkerFamily = family;
    return this;
  }

  public Fragment detail(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      details.putIfAbsent(name, value);
    }
    return this;
  }

  public Fragment signal(@Nullable String name) {
    return detail(Failure.SIGNAL, name);
  }

  public Fragment faultAddress(@Nullable String hex) {
    Long address = Numbers.hex(hex);
    return detail(Failure.FAULT_ADDRESS, address == null ? null : "0x" + Long.toHexString(address));
  }

  public Fragment register(String name, @Nullable Long value) {
    if (value != null) {
      registers.putIfAbsent(name, value);
    }
    return this;
  }

  public Fragment symbol(String raw, Symbol.Role use, Span where) {
    return symbol(raw, Demangler.full(raw), use, where);
  }

  public Fragment symbol(String raw, String demangled, Symbol.Role use, Span where) {
    add(new Symbol(raw, demangled, use, where));
    return this;
  }

  public boolean hasSymbols() {
    return !symbols.isEmpty();
  }

  public Fragment ir(Excerpt line) {
    ir.add(line);
    return this;
  }

  public Fragment context(Excerpt line) {
    context.add(line);
    return this;
  }

  public Fragment module(LoadedModule module) {
    modules.putIfAbsent(module.path(), module);
    return this;
  }

  /** Adds the frame in which the program stopped, which is frame 0 of the stack that follows. */
  public Fragment programCounter(Frame frame) {
    stack(
        "",
        true,
        FrameFormat.LOOSE,
        List.of(frame.toBuilder().origin(Frame.Origin.REGISTERS).build()));
    stacks.getLast().isProgramCounter = true;
    return detail(CommonLines.STOPPED_IN, frame.function());
  }

  /** Adds a stack that the dialect has read by itself. */
  public Fragment stack(String title, boolean crashed, FrameFormat format, List<Frame> frames) {
    if (!frames.isEmpty()) {
      stacks.add(new WorkingStack(title, crashed, format));
      stacks.getLast().frames.addAll(frames);
    }
    return this;
  }
}
