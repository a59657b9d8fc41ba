package dev.inquest.text.event;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.model.Span;
import dev.inquest.model.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failure while it is being put together. Dialects may look at it, but not change it. */
public final class Event extends Facts {
  /**
   * True if all that is known is another program's report, such as the shell's "Segmentation
   * fault".
   */
  boolean secondHand;

  /** True if it is reported only when the text has no other event. A stack clears this. */
  boolean minor;

  /** Whether it starts in the title of an issue, where people retype a message. */
  boolean inTitle;

  Span span;
  int firstLine;
  int lastLine;

  Event(Kind kind, Span span, int line) {
    super(kind);
    this.span = span;
    this.firstLine = line;
    this.lastLine = line;
  }

  public Kind kind() {
    return kind;
  }

  public @Nullable String tool() {
    return tool;
  }

  public @Nullable String message() {
    return message;
  }

  public @Nullable String outcome() {
    return outcome;
  }

  public @Nullable Location location() {
    return location;
  }

  /** The title of its last stack. */
  public String lastTitle() {
    return stacks.isEmpty() ? "" : stacks.getLast().title;
  }

  public @Nullable String crashedThread() {
    return crashedThread;
  }

  public @Nullable String linkerFamily() {
    return linkerFamily;
  }

  public @Nullable String detail(String name) {
    return details.get(name);
  }

  public boolean has(String part) {
    return parts.contains(part);
  }

  /** Whether it has a stack beyond the one frame that a debugger shows on stopping. */
  public boolean hasStack() {
    return stacks.size() > 1 || (stacks.size() == 1 && !stacks.getFirst().isStopFrame());
  }

  public boolean hasSymbols() {
    return !symbols.isEmpty();
  }

  public boolean hasCommand() {
    return command != null;
  }

  public boolean isMinor() {
    return minor;
  }

  /** Marks it as a crash of the compiler or linker itself. */
  void inCompiler(@Nullable String name) {
    kind = Kind.COMPILER_CRASH;
    tool = tool == null ? name : tool;
  }

  @Nullable String headline() {
    return message != null ? message : outcome;
  }

  /**
   * True if it says only that a program died, with no message, location, stack, pass or command.
   */
  boolean isOnlyExit() {
    return secondHand
        || (message == null
            && location == null
            && stacks.isEmpty()
            && pass == null
            && command == null);
  }

  String firstLineOfMessage() {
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
    var finished = new ArrayList<CallStack>();
    for (WorkingStack stack : stacks) {
      finished.add(stack.finish(loaded, finished.isEmpty() ? registers : Map.of()));
    }
    if (!stacks.isEmpty() && !stacks.getFirst().missing.isEmpty()) {
      details.put("Frames not in the text", String.join(", ", stacks.getFirst().missing));
    }
    return Failure.builder(kind)
        .tool(
            tool == null
                ? null
                : new Tool(
                    has(CommonLines.CLIPPY) ? CommonLines.CLIPPY : tool, version, commit, target))
        .message(headline())
        .location(location)
        .pass(pass)
        .symbols(List.copyOf(symbols.values()))
        .ir(ir)
        .context(context)
        .stacks(finished)
        .modules(List.copyOf(modules.values()))
        .command(command)
        .details(details)
        .span(span)
        .build();
  }
}
