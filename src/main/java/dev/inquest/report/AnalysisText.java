package dev.inquest.report;

import dev.inquest.command.CommandLines;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.StackGroup;
import dev.inquest.report.page.PlainText;
import dev.inquest.report.page.Printable;
import dev.inquest.report.plain.Detail;
import dev.inquest.report.plain.FailureText;
import dev.inquest.report.plain.StackText;
import dev.inquest.text.TextReader;
import dev.inquest.triage.Headline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/** What {@code analyze} prints. */
public final class AnalysisText {
  private static final int GLANCE_FRAMES = 30;
  private static final int GLANCE_UNNAMED_FRAMES = 8;
  private static final int GLANCE_STACKS = 6;
  private static final int GLANCE_ITEMS = 8;
  private static final int GLANCE_WIDTH = 200;

  private final boolean full;
  private final Detail detail;
  private final List<String> paragraphs = new ArrayList<>();

  private AnalysisText(boolean full) {
    this.full = full;
    detail = full ? Detail.ALL : Detail.GLANCE;
  }

  /** {@code full} keeps whole names and paths, and leaves nothing out. */
  public static String of(Case subject, boolean full) {
    var text = new AnalysisText(full);
    List<Failure> failures = subject.analysis().failures();
    text.failures(failures);
    text.findings(subject.analysis().findings());
    text.commands(subject.analysis().commands(), failures);
    text.modules(subject.modules());
    if (subject.inputs().size() > 1 || failures.isEmpty()) {
      text.list("Inputs", subject.inputs().stream().map(AnalysisText::describe).toList());
    }
    return String.join("\n\n", text.paragraphs) + "\n";
  }

  private void failures(List<Failure> failures) {
    if (failures.isEmpty()) {
      paragraphs.add("No failure was found.");
      paragraphs.add(PlainText.wrap("", "", "Looked for " + TextReader.LOOKED_FOR + "."));
    }
    var firstWith = new HashMap<String, Integer>();
    for (int i = 0; i < failures.size(); i++) {
      Failure failure = failures.get(i);
      if (failures.size() > 1) {
        Integer first = firstWith.putIfAbsent(failure.signature(), i + 1);
        paragraphs.add(
            "--- Failure "
                + (i + 1)
                + " of "
                + failures.size()
                + (first == null ? "" : ", with the signature of " + first)
                + " ---");
      }
      paragraphs.add(String.join("\n", FailureText.lines(failure, Headline.of(failure), detail)));
      stacks(failure);
    }
  }

  /** At a glance, threads that wait in the same place are shown once. */
  private void stacks(Failure failure) {
    List<StackGroup> groups = StackGroup.of(failure);
    Frame blamed = failure.blamedFrame();
    int frames =
        blamed != null && blamed.function() == null ? GLANCE_UNNAMED_FRAMES : GLANCE_FRAMES;
    int shown = full ? groups.size() : Math.min(groups.size(), GLANCE_STACKS);
    for (StackGroup group : groups.subList(0, shown)) {
      for (int index : full ? group.stacks() : List.of(group.first())) {
        StackText stack = StackText.of(failure, index, detail);
        paragraphs.add("  " + String.join("\n  ", first(stack.lines(), stack.blamed() + frames)));
      }
      if (!full && group.stacks().size() > 1) {
        paragraphs.add(paragraphs.removeLast() + "\n  " + StackText.alike(group));
      }
    }
    if (shown < groups.size()) {
      paragraphs.add("  " + more(groups.size() - shown, "stacks"));
    }
  }

  private void findings(List<Finding> findings) {
    var lines = new ArrayList<>(List.of("Findings"));
    for (Finding finding : findings) {
      lines.add(PlainText.wrap("  * ", "    ", finding.message()));
      if (!finding.nextStep().isEmpty()) {
        lines.add(PlainText.wrap("    Next: ", "    ", finding.nextStep()));
      }
    }
    if (!findings.isEmpty()) {
      paragraphs.add(String.join("\n", lines));
    }
  }

  private void commands(List<Invocation> commands, List<Failure> failures) {
    var shown = new HashSet<List<String>>();
    for (Failure failure : failures) {
      if (failure.command() != null) {
        shown.add(failure.command().words());
      }
    }
    list(
        "Commands",
        commands.stream().filter(c -> shown.add(c.words())).map(CommandLines::display).toList());
  }

  private void modules(List<ModuleStatus> modules) {
    list(
        "Symbols",
        modules.stream()
            .sorted(Comparator.comparing(ModuleStatus::state))
            .map(status -> status.module().name() + ": " + status.summary())
            .toList());
  }

  private static String describe(Input input) {
    return input.name() + ": " + input.summary();
  }

  private void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      List<String> lines =
          first(items, GLANCE_ITEMS).stream()
              .map(
                  item ->
                      Printable.clip(Printable.line(item), full ? Integer.MAX_VALUE : GLANCE_WIDTH))
              .toList();
      paragraphs.add(heading + "\n  " + String.join("\n  ", lines));
    }
  }

  private List<String> first(List<String> lines, int most) {
    if (full || lines.size() <= most + 1) {
      return lines;
    }
    var kept = new ArrayList<>(lines.subList(0, most));
    kept.add("   " + more(lines.size() - most, "lines"));
    return kept;
  }

  private static String more(int count, String what) {
    return "... " + count + " more " + what + " (--full shows them)";
  }
}
