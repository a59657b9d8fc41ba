package dev.inquest.ui.compare;

import dev.inquest.command.CommandDiff;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.command.Purpose;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Plurals;
import dev.inquest.triage.SideBySide;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.CodeView.Line;
import dev.inquest.ui.controls.CodeView.Styled;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The lines of the Command pane, and the heading that stands beside each. */
record CommandListing(List<String> headings, CodeView.Content content, String summary) {
  /** Short options share a line, as far as it fits a pane of the usual width. */
  private static final int LINE_WIDTH = 56;

  private static final int HEADING_WIDTH = 15;
  private static final int MOST_LINES = 3000;

  static CommandListing of(Invocation command) {
    var lines = new Lines();
    lines.add("Program", "", Line.plain(command.program()));
    int count = 0;
    for (var group : Options.byPurpose(command).entrySet()) {
      addGroup(group.getKey(), group.getValue(), lines);
      count += group.getValue().size();
    }
    return lines.finish(Plurals.count(count, "option"));
  }

  static CommandListing of(Invocation first, Invocation second, boolean withEqual) {
    var lines = new Lines();
    CommandDiff diff = CommandDiff.of(first, second);
    for (SideBySide.Row row : SideBySide.options(withEqual ? diff.rows() : diff.differences())) {
      if (row.change() == SideBySide.Change.SAME) {
        lines.add(row.heading(), " ", Line.plain(row.left()));
        continue;
      }
      if (!row.left().isEmpty()) {
        lines.add(row.heading(), "−", Line.styled(row.left(), "removed"));
      }
      if (!row.right().isEmpty()) {
        lines.add(row.heading(), "+", Line.styled(row.right(), "added"));
      }
    }
    return lines.finish(diff.summary() + ":  − only in the first,  + only in the second");
  }

  private static void addGroup(Purpose purpose, List<Option> options, Lines lines) {
    var text = new StringBuilder();
    var styles = new ArrayList<Styled>();
    for (Option option : options) {
      String words = option.text();
      if (!text.isEmpty() && text.length() + words.length() > LINE_WIDTH) {
        lines.add(purpose.title(), "", new Line(text.toString(), List.copyOf(styles)));
        text.setLength(0);
        styles.clear();
      }
      text.append(text.isEmpty() ? "" : "  ").append(words);
      if (option.value() != null) {
        styles.add(new Styled(text.length() - option.value().length(), text.length(), "type"));
      }
    }
    lines.add(purpose.title(), "", new Line(text.toString(), styles));
  }

  private static final class Lines {
    private final List<String> headings = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private String heading = "";
    private int inGroup;

    /** A link's thousands of inputs must not push out the groups after them. */
    void add(String group, String sign, Line line) {
      inGroup = group.equals(heading) ? inGroup + 1 : 0;
      if (inGroup <= MOST_LINES) {
        headings.add(StringUtils.rightPad(inGroup == 0 ? group : "", HEADING_WIDTH) + sign);
        lines.add(
            inGroup < MOST_LINES
                ? line
                : Line.styled("… and more; copy the command to see all", "comment"));
      }
      heading = group;
    }

    CommandListing finish(String summary) {
      return new CommandListing(headings, CodeView.Content.of(lines), summary);
    }
  }
}
