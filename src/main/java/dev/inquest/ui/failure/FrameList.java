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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A failure as a list of rows, and which of its folds are open. Any thread may use it. */
final class FrameList {
  /** Of a sanitizer's report with more stacks than this, only the first is open. */
  private static final int FEW_STACKS = 4;

  /** This many of the blamed frame's callers are shown even if they do not fit. */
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

  /** Sets how many rows fit, and returns whether that has changed. */
  boolean setRoom(int rows) {
    boolean changed = rows != room;
    room = rows;
    return changed;
  }

  /** The rows, with the selected frame's stack and any fold around that frame opened. */
  List<FrameListRow> rowsShowing(Selection selection) {
    if (selection.frame() < 0) {
      return rows();
    }
    thread = selection.stack();
    setOpen("stack " + selection.stack(), true);
    List<FrameListRow> rows = rows();
    if (rows.stream().anyMatch(row -> row.shows(selection))) {
      return rows;
    }
    for (Fold fold : shape(selection.stack()).folds()) {
      if (fold.from() <= selection.frame() && selection.frame() < fold.to()) {
        setOpen(key(selection.stack(), fold), true);
      }
    }
    return rows();
  }

  /** Only what does not fit is folded. */
  List<FrameListRow> rows() {
    List<FrameListRow> folded = rows(0);
    int spare = Math.max(room - folded.size(), missingCallers(folded));
    return spare > 0 ? rows(spare) : folded;
  }

  private int missingCallers(List<FrameListRow> rows) {
    Integer blame = failure.blame();
    if (blame == null || thread != 0) {
      return 0;
    }
    int end = Math.min(failure.frames().size(), blame + 1 + FEWEST_CALLERS);
    long shown =
        rows.stream()
            .filter(
                row ->
                    row instanceof FrameListRow.OfFrame of
                        && of.stack() == 0
                        && blame < of.index()
                        && of.index() < end)
            .count();
    return end - blame - 1 - (int) shown;
  }

  /** {@code spare} more rows are used for frames that would otherwise be folded. */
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
    int left = spare;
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
        left = stack(rows, s, left);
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

  /**
   * Spare rows go to the blamed frame's callers, then to its callees, nearest first. Crash handling
   * and the repeats of a recursion stay folded. Returns how many rows are still spare.
   */
  private int stack(List<FrameListRow> rows, int stack, int spare) {
    List<Fold> folds = shape(stack).folds();
    int blame = Objects.requireNonNullElse(stack == 0 ? failure.blame() : shape(stack).blame(), -1);
    var unfolded = new HashMap<Fold, Integer>();
    int left = spare;
    for (Fold fold :
        Stream.concat(
                folds.stream().filter(fold -> fold.from() > blame),
                folds.reversed().stream().filter(fold -> fold.from() <= blame))
            .filter(fold -> fold.kind() == Fold.Kind.LIBRARY || fold.kind() == Fold.Kind.START_UP)
            .toList()) {
      int size = fold.to() - fold.from();
      // The last frame takes the place of the fold's own row.
      unfolded.put(fold, left + 1 >= size ? size : left);
      left -= Math.min(left, size - 1);
    }
    int next = 0;
    for (Fold fold : folds) {
      int shown = unfolded.getOrDefault(fold, 0);
      int hidden = fold.to() - fold.from() - shown;
      int from = fold.from() > blame ? fold.from() + shown : fold.from();
      frames(rows, stack, next, from);
      boolean open = chosen.getOrDefault(key(stack, fold), false);
      if (hidden > 0) {
        String label = shown == 0 ? fold.label() : Plurals.count(hidden, "more frame");
        rows.add(new FrameListRow.Expander(key(stack, fold), label, open, false));
      }
      next = open ? from : from + hidden;
    }
    frames(rows, stack, next, failure.stacks().get(stack).frames().size());
    return left;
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
