package dev.inquest.triage;

import dev.inquest.command.CommandDiff;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.Symbol;
import dev.inquest.model.Tool;
import dev.inquest.triage.signature.BugMatcher;
import dev.inquest.triage.signature.Fingerprint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two failures or two commands in rows, as the window and the command line show them. */
public final class SideBySide {

  private static final int MOST_FAILURES_TRIED = 50;

  public enum Change {
    SAME(""),
    CHANGED("≠"),
    ONLY_LEFT("−"),
    ONLY_RIGHT("+"),
    /** Two frames of which one or both have no name. */
    UNKNOWN("?");

    private final String mark;

    Change(String mark) {
      this.mark = mark;
    }

    public String mark() {
      return mark;
    }
  }

  /** A side that has nothing in this row is empty. */
  public record Row(String heading, String left, String right, Change change) {}

  public record Pair<T>(T left, T right) {}

  private SideBySide() {}

  /** The first two failures, one of each list, that are one bug; or else the first of each. */
  public static Optional<Pair<Failure>> failures(List<Failure> first, List<Failure> second) {
    List<Fingerprint> right =
        second.stream().limit(MOST_FAILURES_TRIED).map(Fingerprint::of).toList();
    for (Failure failure : first.stream().limit(MOST_FAILURES_TRIED).toList()) {
      Fingerprint left = Fingerprint.of(failure);
      for (Fingerprint other : right) {
        if (BugMatcher.of(left, other).isSame()) {
          return Optional.of(new Pair<>(failure, other.failure()));
        }
      }
    }
    return first.isEmpty() || second.isEmpty()
        ? Optional.empty()
        : Optional.of(new Pair<>(first.getFirst(), second.getFirst()));
  }

  /** The commands that failed, if both reports give them. */
  public static Optional<Pair<Invocation>> commands(Pair<Failure> failures) {
    Invocation left = failures.left().command();
    Invocation right = failures.right().command();
    return left == null || right == null ? Optional.empty() : Optional.of(new Pair<>(left, right));
  }

  /** The first two commands, one of each list, that run one kind of program. */
  public static Optional<Pair<Invocation>> commands(
      List<Invocation> first, List<Invocation> second) {
    Map<Family, List<Invocation>> byFamily =
        second.stream().collect(Collectors.groupingBy(Family::of));
    return first.stream()
        .flatMap(
            left ->
                byFamily.getOrDefault(Family.of(left), List.of()).stream()
                    .filter(right -> !right.equals(left))
                    .map(right -> new Pair<>(left, right)))
        .findFirst();
  }

  public static List<Row> facts(Failure left, Failure right, UnaryOperator<String> spelling) {
    var facts = new LinkedHashMap<String, Function<Failure, @Nullable String>>();
    facts.put("Tool", failure -> tool(failure.tool()));
    facts.put("Message", failure -> Headline.of(failure).message());
    facts.put(
        "Location", failure -> failure.location() == null ? null : failure.location().brief());
    facts.put("Pass", Failure::pass);
    facts.put(
        "Symbols",
        failure ->
            failure.symbols().stream()
                .limit(5)
                .map(Symbol::raw)
                .map(spelling)
                .collect(Collectors.joining(", ")));
    facts.put("Signature", Failure::signature);
    var rows = new ArrayList<Row>();
    facts.forEach(
        (heading, fact) -> {
          String a = Objects.requireNonNullElse(fact.apply(left), "");
          String b = Objects.requireNonNullElse(fact.apply(right), "");
          if (!a.isEmpty() || !b.isEmpty()) {
            rows.add(row(heading, a, b, a.equals(b)));
          }
        });
    return rows;
  }

  public static List<Row> stacks(Failure left, Failure right, Function<Frame, String> spelling) {
    var rows = new ArrayList<Row>();
    var later = new ArrayList<Row>();
    for (StackAlignment.Row row : StackAlignment.of(left, right).rows()) {
      // A named and an unnamed frame at the same depth are not a pair. They get a row each, names
      // first.
      if (row.left() != null
          && row.right() != null
          && (row.left().function() == null) != (row.right().function() == null)) {
        boolean leftNamed = row.left().function() != null;
        (leftNamed ? rows : later)
            .add(new Row("Stack", spelling.apply(row.left()), "", Change.UNKNOWN));
        (leftNamed ? later : rows)
            .add(new Row("Stack", "", spelling.apply(row.right()), Change.UNKNOWN));
      } else {
        rows.addAll(later);
        later.clear();
        rows.add(frames(row, spelling));
      }
    }
    rows.addAll(later);
    return rows;
  }

  private static Row frames(StackAlignment.Row row, Function<Frame, String> spelling) {
    String left = row.left() == null ? "" : spelling.apply(row.left());
    String right = row.right() == null ? "" : spelling.apply(row.right());
    boolean unnamed =
        Stream.of(row.left(), row.right())
            .anyMatch(frame -> frame != null && frame.function() == null);
    return unnamed && !row.same()
        ? new Row("Stack", left, right, Change.UNKNOWN)
        : row("Stack", left, right, row.same());
  }

  public static List<Row> options(List<CommandDiff.Row> rows) {
    return rows.stream()
        .map(
            row ->
                new Row(
                    row.purpose().title(),
                    text(row.left()),
                    text(row.right()),
                    Change.valueOf(row.change().name())))
        .toList();
  }

  private static Row row(String heading, String left, String right, boolean same) {
    Change oneSided =
        left.isEmpty() ? Change.ONLY_RIGHT : right.isEmpty() ? Change.ONLY_LEFT : Change.CHANGED;
    return new Row(heading, left, right, same ? Change.SAME : oneSided);
  }

  private static String text(@Nullable Option option) {
    return option == null ? "" : option.text();
  }

  private static String tool(@Nullable Tool tool) {
    return tool == null
        ? ""
        : Stream.of(tool.name(), tool.version(), tool.target())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" "));
  }
}
