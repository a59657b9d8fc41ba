package dev.inquest.ui.failure;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import dev.inquest.platform.Plurals;
import dev.inquest.triage.stack.Fold;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import dev.inquest.ui.shell.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A failure as a list of rows, and which of its folds are open. Any thread may use it. */
final class FrameList {
  /** Of a sanitizer's report with more stacks than this, only the first is open. */
  private static final int FEW_STACKS = 4;

  /** Of the blamed frame's callers, so many are shown whatever the room. */
  private static final int FEWEST_CALLERS = 3;

  private final Failure failure;
  private final Map<Integer, StackShape> shapes = new ConcurrentHashMap<>();
  private final Map<Integer, int[]> numbers = new ConcurrentHashMap<>();
  private final Map<String, Boolean> chosen = new ConcurrentHashMap<>();

  private volatile int thread;
  private volatile int room;

  FrameList(Failure failure) {
    this.failure = failure;
  }

  void setOpen(String key, boolean open) {
    chosen.put(key, open);
  }

  /** Says how many rows fit, and returns whether that is news. */
  boolean setRoom(int rows) {
    boolean changed = rows != room;
    room = rows;
    return changed;
  }

  /** Opens whatever hides the selected frame. */
  void uncover(Selection selection) {
    if (selection.frame() < 0) {
      return;
    }
    thread = selection.stack();
    setOpen("stack " + selection.stack(), true);
    for (Fold fold : shape(selection.stack()).folds()) {
      if (fold.from() <= selection.frame() && selection.frame() < fold.to()) {
        setOpen(key(selection.stack(), fold), true);
      }
    }
  }

  /** Only what does not fit is folded: the room that is left goes to the blamed frame's callers. */
  List<FrameListRow> rows() {
    List<FrameListRow> folded = rows(0);
    Integer blame = failure.blame();
    int callers =
        (int)
            folded.stream()
                .filter(
                    row ->
                        blame != null
                            && row instanceof FrameListRow.OfFrame of
                            && of.stack() == 0
                            && of.index() > blame
                            && of.index() <= blame + FEWEST_CALLERS)
                .count();
    int spare = Math.max(room - folded.size(), FEWEST_CALLERS - callers);
    return spare > 0 ? rows(spare) : folded;
  }

  private boolean isCaller(int frame) {
    Integer blame = failure.blame();
    return blame != null && frame > blame;
  }

  private List<FrameListRow> rows(int spare) {
    var rows = new ArrayList<FrameListRow>();
    boolean stackless = failure.frames().isEmpty();
    symbols(rows, Symbol.Role.UNDEFINED, "undefined symbol");
    symbols(rows, Symbol.Role.DUPLICATE, "duplicate symbol");
    boolean link = failure.kind() == Failure.Kind.LINK_ERROR;
    String doing =
        link ? "Where" : "What it was doing: " + Plurals.count(failure.context().size(), "step");
    if (!failure.context().isEmpty() && section(rows, "context", doing, stackless)) {
      (link ? failure.context() : failure.context().reversed())
          .forEach(entry -> rows.add(new FrameListRow.OfContext(entry)));
    }
    List<CallStack> stacks = failure.stacks();
    for (int s = 0; s < stacks.size(); s++) {
      // Threads have a pane of their own, and only the one chosen there is listed here.
      if (s != thread && failure.kind() != Failure.Kind.SANITIZER) {
        continue;
      }
      CallStack stack = stacks.get(s);
      String title =
          (stack.title().isEmpty() ? "Stack" : stack.title())
              + ": "
              + Plurals.count(stack.depth(), "frame");
      boolean open = s == thread || stacks.size() <= FEW_STACKS;
      if (!stack.frames().isEmpty() && section(rows, "stack " + s, title, open)) {
        frames(rows, s, s == 0 ? spare : 0);
      }
    }
    if ((failure.location() != null || !failure.details().isEmpty())
        && section(rows, "facts", "Details", true)) {
      if (failure.location() != null) {
        rows.add(new FrameListRow.Fact("Location", failure.location().toString()));
      }
      failure.details().forEach((name, value) -> rows.add(new FrameListRow.Fact(name, value)));
    }
    return rows;
  }

  private void symbols(List<FrameListRow> rows, Symbol.Role role, String noun) {
    List<Symbol> symbols =
        failure.symbols().stream().filter(symbol -> symbol.role() == role).toList();
    if (!symbols.isEmpty() && section(rows, noun, Plurals.count(symbols.size(), noun), true)) {
      symbols.forEach(symbol -> rows.add(new FrameListRow.OfSymbol(symbol)));
    }
  }

  private boolean section(List<FrameListRow> rows, String key, String title, boolean openAtFirst) {
    boolean open = chosen.getOrDefault(key, openAtFirst);
    rows.add(new FrameListRow.Expander(key, title, open, true));
    return open;
  }

  private void frames(List<FrameListRow> rows, int stack, int spare) {
    int next = 0;
    int left = spare;
    for (Fold fold : shape(stack).folds()) {
      int size = fold.to() - fold.from();
      boolean gives =
          isCaller(fold.from())
              && fold.kind() != Fold.Kind.CYCLE
              && fold.kind() != Fold.Kind.HANDLING;
      // The last frame takes the place of the fold's own row.
      int shown = !gives ? 0 : left + 1 >= size ? size : left;
      left -= shown == size ? size - 1 : shown;
      frames(rows, stack, next, fold.from() + shown);
      boolean open = chosen.getOrDefault(key(stack, fold), false);
      if (shown < size) {
        String label = shown == 0 ? fold.label() : Plurals.count(size - shown, "more frame");
        rows.add(new FrameListRow.Expander(key(stack, fold), label, open, false));
      }
      next = open ? fold.from() + shown : fold.to();
    }
    frames(rows, stack, next, failure.stacks().get(stack).frames().size());
  }

  private void frames(List<FrameListRow> rows, int stack, int from, int to) {
    StackShape shape = shape(stack);
    var frames = failure.stacks().get(stack).frames();
    int[] numbers = this.numbers.computeIfAbsent(stack, _ -> failure.stacks().get(stack).numbers());
    for (int i = from; i < to; i++) {
      boolean blamed =
          stack == 0 && failure.blamedFrame() != null && Integer.valueOf(i).equals(failure.blame());
      rows.add(
          new FrameListRow.OfFrame(
              stack, i, numbers[i], frames.get(i), shape.role(i) == FrameRole.OWN, blamed));
    }
  }

  private StackShape shape(int stack) {
    return shapes.computeIfAbsent(stack, index -> StackShape.of(failure, index));
  }

  private static String key(int stack, Fold fold) {
    return "fold " + stack + " " + fold.from();
  }
}
