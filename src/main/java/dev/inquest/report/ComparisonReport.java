package dev.inquest.report;

import dev.inquest.command.CommandDiff;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.SideBySide;
import dev.inquest.triage.SideBySide.Pair;
import dev.inquest.triage.SideBySide.Row;
import dev.inquest.triage.StackAlignment;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code compare} prints. A is the left side and B the right. */
public record ComparisonReport(
    @Nullable Pair<Failure> failures, @Nullable Pair<Invocation> commands) {
  private static final int BRIEF_STACK = 12;
  private static final int HEADING_WIDTH = 17;

  /** Unless {@code full}, names are short, and deep frames and equal options are left out. */
  public String text(boolean full) {
    var out = new StringBuilder();
    if (failures != null) {
      Failure left = failures.left();
      Failure right = failures.right();
      Comparison comparison = Comparison.of(left, right);
      out.append(comparison.verdict().title())
          .append(". ")
          .append(comparison.reason())
          .append("\n\n");
      append(SideBySide.facts(left, right, full ? Demangler::full : Demangler::shortForm), out);
      List<Row> stack =
          SideBySide.stacks(left, right, frame -> full ? frame.label() : shortName(frame));
      if (!stack.isEmpty()) {
        int alike = StackAlignment.of(left, right).percentAlike();
        out.append(alike == 0 ? "\n" : "\nThe stacks are " + alike + "% alike.\n");
        int shown = full ? stack.size() : Math.min(stack.size(), BRIEF_STACK);
        append(stack.subList(0, shown), out);
        out.append(
            shown < stack.size()
                ? " ".repeat(HEADING_WIDTH + 4) + "… " + (stack.size() - shown) + " more\n"
                : "");
      }
    }
    if (commands != null) {
      CommandDiff diff = CommandDiff.of(commands.left(), commands.right());
      out.append(out.isEmpty() ? "" : "\n")
          .append(
              diff.summary()
                  + " (A: "
                  + commands.left().programName()
                  + ", B: "
                  + commands.right().programName()
                  + ").\n");
      append(SideBySide.options(full ? diff.rows() : diff.differences()), out);
    }
    return out.toString();
  }

  public void writeJson(OutputStream out) {
    JsonOutput.document(
        out,
        json -> {
          if (failures != null) {
            Comparison comparison = Comparison.of(failures.left(), failures.right());
            json.text("verdict", Ids.of(comparison.verdict()));
            json.text("reason", comparison.reason());
            json.number(
                "similarity", StackAlignment.of(failures.left(), failures.right()).percentAlike());
            rows(
                json,
                "facts",
                SideBySide.facts(failures.left(), failures.right(), Demangler::full));
            rows(json, "stack", SideBySide.stacks(failures.left(), failures.right(), Frame::label));
          }
          if (commands != null) {
            rows(
                json,
                "options",
                SideBySide.options(CommandDiff.of(commands.left(), commands.right()).rows()));
          }
        });
  }

  private static void rows(JsonOutput json, String name, List<Row> rows) {
    json.objects(
        name,
        rows,
        row -> {
          json.text("heading", row.heading());
          json.text("change", Ids.of(row.change()));
          json.text("left", row.left());
          json.text("right", row.right());
        });
  }

  private static String shortName(Frame frame) {
    return frame.function() == null ? frame.label() : Demangler.shortForm(frame.function());
  }

  private static void append(List<Row> rows, StringBuilder out) {
    String last = "";
    for (Row row : rows) {
      String heading = row.heading().equals(last) ? "" : row.heading();
      last = row.heading();
      if (row.change() == SideBySide.Change.SAME) {
        line(heading, "=", row.left(), out);
        continue;
      }
      line(heading, "A", row.left(), out);
      line(row.left().isEmpty() ? heading : "", "B", row.right(), out);
    }
  }

  private static void line(String heading, String side, String text, StringBuilder out) {
    if (!text.isEmpty()) {
      out.append(heading).repeat(' ', Math.max(1, HEADING_WIDTH - heading.length()));
      // A report's text must not steer the terminal.
      out.append(side).append("   ").append(text.replaceAll("\\p{Cc}", " ")).append('\n');
    }
  }
}
