package dev.inquest.model.search;

import java.util.List;
import java.util.stream.Collectors;

/** A program that misbehaves. Long outputs are cut to the lines around the first difference. */
public record WrongOutput(Behaviour expected, Behaviour actual) implements Conclusion {
  private static final int LINES_BEFORE = 10;
  private static final int MOST_LINES = 40;
  private static final int LONGEST_LINE = 400;

  public static WrongOutput of(Behaviour expected, Behaviour actual) {
    int from = Math.max(0, expected.firstDifference(actual) - LINES_BEFORE);
    return new WrongOutput(cut(expected, from), cut(actual, from));
  }

  private static Behaviour cut(Behaviour whole, int from) {
    List<String> lines = whole.lines();
    String middle =
        lines.stream()
            .skip(from)
            .limit(MOST_LINES)
            .map(
                line ->
                    line.length() > LONGEST_LINE
                        ? line.substring(0, LONGEST_LINE) + "…\n"
                        : line + "\n")
            .collect(Collectors.joining());
    String output =
        (from > 0 ? "…\n" : "") + middle + (lines.size() > from + MOST_LINES ? "…\n" : "");
    return new Behaviour(whole.commands(), output, whole.status(), whole.signal());
  }
}
