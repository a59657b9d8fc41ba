package dev.inquest.command;

import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two commands compared option by option, whatever the spelling. Order counts only where the last
 * option wins.
 */
public record CommandDiff(List<Row> rows) {
  public enum Change {
    SAME,
    CHANGED,
    ONLY_LEFT,
    ONLY_RIGHT
  }

  public record Row(
      Purpose purpose, Change change, @Nullable Option left, @Nullable Option right) {}

  /** The rows are grouped by purpose. */
  public static CommandDiff of(Invocation first, Invocation second) {
    List<Option> left = Options.withEnvironment(first);
    List<Option> right = Options.withEnvironment(second);
    var partners = new Pairing(left, right);
    // An option that a later one overrides does not equal the same option in force.
    Set<Option> overridden = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.of(left, right)
        .flatMap(options -> Conflict.in(options).stream())
        .map(Conflict::overridden)
        .forEach(overridden::add);
    partners.pairBy(option -> overridden.contains(option) + option.name() + "=" + meaning(option));
    // Options that remain and set the same thing are paired as a change of value.
    partners.pairBy(option -> option.name().isEmpty() ? "" : Options.setting(option));
    partners.pairBy(option -> option.name().matches("-D\\w++") ? withoutExtraD(option) : null);
    var rows = new ArrayList<Row>();
    for (int i = 0; i < left.size(); i++) {
      Option option = left.get(i);
      Option partner = partners.ofLeft[i] < 0 ? null : right.get(partners.ofLeft[i]);
      rows.add(new Row(option.purpose(), change(option, partner), option, partner));
    }
    for (int i = 0; i < right.size(); i++) {
      if (!partners.taken[i]) {
        rows.add(new Row(right.get(i).purpose(), Change.ONLY_RIGHT, null, right.get(i)));
      }
    }
    rows.sort(Comparator.comparing(Row::purpose));
    return new CommandDiff(rows);
  }

  /** First what both commands set, in other ways; then what only one of them sets. */
  public List<Row> differences() {
    return rows.stream()
        .filter(row -> row.change() != Change.SAME)
        .sorted(Comparator.comparing(row -> row.change() != Change.CHANGED))
        .toList();
  }

  /** Such as "3 of 41 options differ". */
  public String summary() {
    int count = differences().size();
    return count == 0
        ? "The options are the same"
        : count + " of " + rows.size() + (count == 1 ? " options differs" : " options differ");
  }

  private static Change change(Option left, @Nullable Option right) {
    if (right == null) {
      return Change.ONLY_LEFT;
    }
    boolean same = left.name().equals(right.name()) && meaning(left).equals(meaning(right));
    return same ? Change.SAME : Change.CHANGED;
  }

  /** Puts a mistyped {@code -DDNAME} beside {@code -DNAME}. */
  private static String withoutExtraD(Option option) {
    return option.name().replaceFirst("^-D++", "");
  }

  /** The value, with CMake's many words for true and false made one. */
  static String meaning(Option option) {
    String value = Objects.requireNonNullElse(option.value(), "");
    if (option.purpose() == Purpose.MACROS || !option.name().startsWith("-D")) {
      return value;
    }
    return switch (value.toUpperCase(Locale.ROOT)) {
      case "ON", "TRUE", "YES", "Y", "1" -> "ON";
      case "OFF", "FALSE", "NO", "N", "0" -> "OFF";
      default -> value;
    };
  }

  private static final class Pairing {
    private final List<Option> left;
    private final List<Option> right;
    private final int[] ofLeft;
    private final boolean[] taken;

    Pairing(List<Option> left, List<Option> right) {
      this.left = left;
      this.right = right;
      this.ofLeft = left.stream().mapToInt(_ -> -1).toArray();
      this.taken = new boolean[right.size()];
    }

    /** Pairs the free options that have one key, last with last, since the last one wins. */
    void pairBy(Function<Option, @Nullable String> key) {
      Map<String, List<Integer>> free = new LinkedHashMap<>();
      for (int i = 0; i < right.size(); i++) {
        String found = taken[i] ? null : key.apply(right.get(i));
        if (found != null) {
          free.computeIfAbsent(found, _ -> new ArrayList<>()).add(i);
        }
      }
      for (int i = left.size() - 1; i >= 0; i--) {
        List<Integer> candidates = ofLeft[i] < 0 ? free.get(key.apply(left.get(i))) : null;
        if (candidates != null && !candidates.isEmpty()) {
          ofLeft[i] = candidates.removeLast();
          taken[ofLeft[i]] = true;
        }
      }
    }
  }
}
