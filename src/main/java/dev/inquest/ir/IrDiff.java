package dev.inquest.ir;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * What a pass changed, function by function. Debug metadata, comments and the renumbering of values
 * are no changes.
 */
public final class IrDiff {
  /**
   * Myers' algorithm is quadratic, so a changed stretch of more lines is shown as replaced whole.
   */
  private static final int LONGEST_ALIGNED = 20_000;

  public enum Change {
    KEPT,
    REMOVED,
    ADDED
  }

  /** A line of the module before if it was removed, else of the module after. */
  public record Row(Change change, int line) {}

  private final IrModule before;
  private final IrModule after;
  private final List<Row> rows = new ArrayList<>();

  private IrDiff(IrModule before, IrModule after) {
    this.before = before;
    this.after = after;
  }

  /** The changed functions in full, and then the changed lines that lie outside functions. */
  public static List<Row> of(IrModule before, IrModule after, Progress progress) {
    var diff = new IrDiff(before, after);
    Map<String, int[]> old = functions(before);
    functions(after)
        .forEach(
            (name, lines) -> {
              progress.checkCancelled();
              diff.compare(Objects.requireNonNullElse(old.remove(name), new int[0]), lines);
            });
    old.values().forEach(lines -> diff.compare(lines, new int[0]));
    diff.compareOutside(outside(before), outside(after));
    return diff.rows;
  }

  private static Map<String, int[]> functions(IrModule module) {
    var functions = new LinkedHashMap<String, int[]>();
    for (IrFunction function : module.functions()) {
      String name = function.symbol() + (function.machine() ? " (MIR)" : "");
      // A log of dumps holds one function many times.
      name = functions.containsKey(name) ? name + " " + functions.size() : name;
      functions.put(name, shown(module, function.first(), function.last()).toArray());
    }
    return functions;
  }

  /**
   * The lines outside functions, keyed by their text without value numbers. Their order does not
   * matter.
   */
  private static Map<String, Integer> outside(IrModule module) {
    var lines = new LinkedHashMap<String, Integer>();
    shown(module, 0, module.lineCount() - 1)
        .filter(line -> module.functionAt(line).isEmpty())
        .forEach(line -> lines.putIfAbsent(shape(significantTokens(module, line)), line));
    lines.remove("");
    return lines;
  }

  private void compareOutside(Map<String, Integer> old, Map<String, Integer> now) {
    old.forEach((shape, line) -> addUnless(now.containsKey(shape), new Row(Change.REMOVED, line)));
    now.forEach((shape, line) -> addUnless(old.containsKey(shape), new Row(Change.ADDED, line)));
  }

  private void addUnless(boolean unchanged, Row row) {
    if (!unchanged) {
      rows.add(row);
    }
  }

  private static IntStream shown(IrModule module, int first, int last) {
    return IntStream.rangeClosed(first, last).filter(line -> !module.isDebugLine(line));
  }

  private void compare(int[] left, int[] right) {
    if (left.length == right.length
        && IntStream.range(0, left.length)
            .allMatch(i -> before.line(left[i]).equals(after.line(right[i])))) {
      return;
    }
    List<List<IrToken>> old =
        IntStream.of(left).mapToObj(line -> significantTokens(before, line)).toList();
    List<List<IrToken>> now =
        IntStream.of(right).mapToObj(line -> significantTokens(after, line)).toList();
    int[] partner = align(old, now);
    unpairChangedOperands(old, now, partner);
    var found = new ArrayList<Row>();
    int next = 0;
    for (int i = 0; i <= left.length; i++) {
      if (i < left.length && partner[i] < 0) {
        found.add(new Row(Change.REMOVED, left[i]));
        continue;
      }
      for (; next < (i < left.length ? partner[i] : right.length); next++) {
        found.add(new Row(Change.ADDED, right[next]));
      }
      if (i < left.length) {
        found.add(new Row(Change.KEPT, right[next++]));
      }
    }
    if (found.stream().anyMatch(row -> row.change() != Change.KEPT)) {
      rows.addAll(found);
    }
  }

  private static List<IrToken> significantTokens(IrModule module, int line) {
    return IrLexer.tokens(DebugInfo.without(module.line(line))).stream()
        .filter(token -> token.kind() != IrToken.Kind.COMMENT)
        .toList();
  }

  /** For each old line, the new one that is the same but for numbers of values, or -1. */
  private static int[] align(List<List<IrToken>> old, List<List<IrToken>> now) {
    List<String> left = old.stream().map(IrDiff::shape).toList();
    List<String> right = now.stream().map(IrDiff::shape).toList();
    int[] partner = IntStream.generate(() -> -1).limit(old.size()).toArray();
    int start = 0;
    int leftEnd = left.size();
    int rightEnd = right.size();
    for (;
        start < Math.min(leftEnd, rightEnd) && left.get(start).equals(right.get(start));
        start++) {
      partner[start] = start;
    }
    while (start < Math.min(leftEnd, rightEnd)
        && left.get(leftEnd - 1).equals(right.get(rightEnd - 1))) {
      partner[--leftEnd] = --rightEnd;
    }
    if (Math.max(leftEnd, rightEnd) - start > LONGEST_ALIGNED) {
      return partner;
    }
    for (AbstractDelta<String> delta :
        DiffUtils.diff(
                left.subList(start, leftEnd),
                right.subList(start, rightEnd),
                new MyersDiffWithLinearSpace<>(),
                null,
                true)
            .getDeltas()) {
      for (int i = 0; delta.getType() == DeltaType.EQUAL && i < delta.getSource().size(); i++) {
        partner[start + delta.getSource().getPosition() + i] =
            start + delta.getTarget().getPosition() + i;
      }
    }
    return partner;
  }

  private static String shape(List<IrToken> tokens) {
    var shape = new StringBuilder();
    tokens.forEach(token -> shape.append(isNumbered(token) ? "#" : token.text()));
    return shape.toString().strip();
  }

  /** Unpairs aligned lines that use different values, such as swapped operands. */
  private static void unpairChangedOperands(
      List<List<IrToken>> old, List<List<IrToken>> now, int[] partner) {
    var renamed = new HashMap<String, String>();
    var renamedFrom = new HashMap<String, String>();
    for (int pass = 0; pass < 2; pass++) {
      for (int i = 0; i < partner.length; i++) {
        List<String> left = values(old.get(i));
        List<String> right = partner[i] < 0 ? List.of() : values(now.get(partner[i]));
        for (int v = 0; v < Math.min(left.size(), right.size()); v++) {
          String was = left.get(v);
          String is = right.get(v);
          if (pass == 0 && (i == 0 || References.defines(old.get(i), was))) {
            renamed.put(was, is);
            renamedFrom.put(is, was);
          } else if (pass == 1
              && (!renamed.getOrDefault(was, is).equals(is)
                  || !renamedFrom.getOrDefault(is, was).equals(was))) {
            partner[i] = -1;
          }
        }
      }
    }
  }

  private static List<String> values(List<IrToken> tokens) {
    return tokens.stream()
        .filter(token -> isNumbered(token) && token.kind() != IrToken.Kind.METADATA)
        .map(IrToken::key)
        .toList();
  }

  private static boolean isNumbered(IrToken token) {
    return token.isReference()
        && token.kind() != IrToken.Kind.GLOBAL
        && IrToken.isDigit(token.key(), 1);
  }
}
