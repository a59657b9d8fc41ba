package dev.inquest.ir;

import dev.inquest.ir.IrDiff.Change;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;

/** The rows that a reader sees of one module, or of the changes between two. */
public final class IrListing {
  private final IrModule before;
  private final IrModule module;
  private final int[] lines;
  private final List<Change> changes;
  private final boolean withDebugInfo;

  /** A token, and how it is spelled in its row. */
  public record Piece(IrToken token, String text) {}

  private IrListing(
      IrModule before, IrModule module, int[] lines, List<Change> changes, boolean withDebugInfo) {
    this.before = before;
    this.module = module;
    this.lines = lines;
    this.changes = changes;
    this.withDebugInfo = withDebugInfo;
  }

  public static IrListing of(IrModule module, boolean withDebugInfo) {
    int[] lines =
        IntStream.range(0, module.lineCount())
            .filter(line -> withDebugInfo || !module.isDebugLine(line))
            .toArray();
    // A verifier may print nothing but metadata.
    return lines.length == 0
        ? of(module, true)
        : new IrListing(module, module, lines, List.of(), withDebugInfo);
  }

  public static IrListing ofChanges(IrModule before, IrModule after, Progress progress) {
    List<IrDiff.Row> rows = IrDiff.of(before, after, progress);
    int[] lines = rows.stream().mapToInt(IrDiff.Row::line).toArray();
    return new IrListing(
        before, after, lines, rows.stream().map(IrDiff.Row::change).toList(), false);
  }

  public int size() {
    return lines.length;
  }

  public boolean isDiff() {
    return before != module;
  }

  /** The one module, or the one after the changes. */
  public IrModule module() {
    return module;
  }

  public IrModule module(int row) {
    return change(row) == Change.REMOVED ? before : module;
  }

  public int line(int row) {
    return lines[row];
  }

  public Change change(int row) {
    return isDiff() ? changes.get(row) : Change.KEPT;
  }

  /** The row of a module's line, or -1 if it is not shown. */
  public int rowOf(IrModule owner, int line) {
    if (!isDiff()) {
      return Math.max(-1, Arrays.binarySearch(lines, line));
    }
    return IntStream.range(0, size())
        .filter(row -> lines[row] == line && module(row) == owner)
        .findFirst()
        .orElse(-1);
  }

  /** The row of a line of {@link #module()}, or else the nearest after it. */
  public int rowNear(int line) {
    int found = isDiff() ? Math.max(0, rowOf(module, line)) : Arrays.binarySearch(lines, line);
    return Math.min(found < 0 ? -found - 1 : found, Math.max(0, size() - 1));
  }

  /** The first row from this one on that was added or removed; this one if there is none. */
  public int nextChange(int from) {
    return IntStream.range(from, changes.size())
        .filter(row -> change(row) != Change.KEPT)
        .findFirst()
        .orElse(from);
  }

  /** The rows at which the shown functions start. */
  public List<Integer> functionRows() {
    if (!isDiff()) {
      return module.functions().stream().map(function -> rowNear(function.first())).toList();
    }
    var rows = new ArrayList<Integer>();
    String last = "";
    for (int row = 0; row < size(); row++) {
      String symbol = symbolAt(row);
      if (!symbol.isEmpty() && !symbol.equals(last)) {
        rows.add(row);
      }
      last = symbol;
    }
    return rows;
  }

  /** The name of the function that a row is in, or empty. */
  public String symbolAt(int row) {
    return module(row).functionAt(lines[row]).map(IrFunction::symbol).orElse("");
  }

  /** The first rows that hold some text as they are shown, in any letter case. */
  public List<Integer> rowsWith(
      String text, UnaryOperator<String> names, int most, Progress progress) {
    var rows = new ArrayList<Integer>();
    for (int row = 0; row < size() && rows.size() < most; row++) {
      progress.checkCancelled();
      String line = module(row).line(lines[row]);
      // Only a global's name is shown differently from the source line.
      if ((Strings.CI.contains(line, text) || line.contains("@"))
          && Strings.CI.contains(
              pieces(row, names).stream().map(Piece::text).collect(Collectors.joining()), text)) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** A row, with each global's name spelled by {@code names}. */
  public List<Piece> pieces(int row, UnaryOperator<String> names) {
    String line = module(row).line(lines[row]);
    var pieces = new ArrayList<Piece>();
    for (IrToken token : IrLexer.tokens(withDebugInfo ? line : DebugInfo.without(line))) {
      boolean global = token.kind() == IrToken.Kind.GLOBAL && token.text().startsWith("@");
      String spelled = global ? names.apply(token.symbol()) : token.text();

      boolean changed = global && !spelled.equals(token.symbol());
      pieces.add(new Piece(token, changed ? "@" + spelled : token.text()));
    }
    return pieces;
  }
}
