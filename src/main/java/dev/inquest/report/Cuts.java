package dev.inquest.report;

import static dev.inquest.report.ReportSection.ANSWER;
import static dev.inquest.report.ReportSection.COMMAND;
import static dev.inquest.report.ReportSection.ENVIRONMENT;
import static dev.inquest.report.ReportSection.FINDINGS;
import static dev.inquest.report.ReportSection.INPUT;
import static dev.inquest.report.ReportSection.NOTES;
import static dev.inquest.report.ReportSection.OTHER_FAILURES;
import static dev.inquest.report.ReportSection.OTHER_STACKS;
import static dev.inquest.report.ReportSection.OUTPUT;
import static dev.inquest.report.ReportSection.STACK;
import static dev.inquest.report.ReportSection.VERSIONS;

import dev.inquest.report.page.Block;
import dev.inquest.report.page.Size;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** How much of each section a report shows. */
final class Cuts {
  private record Cut(ReportSection section, Size size) {}

  /** The least useful goes first. A reproducer is no use in part, so it goes whole. */
  private static final List<Cut> ORDER =
      List.of(
          new Cut(OTHER_STACKS, Size.SHORT),
          new Cut(OTHER_STACKS, Size.NONE),
          new Cut(OTHER_FAILURES, Size.NONE),
          new Cut(STACK, Size.SHORT),
          new Cut(OUTPUT, Size.SHORT),
          new Cut(FINDINGS, Size.NONE),
          new Cut(STACK, Size.BRIEF),
          new Cut(OUTPUT, Size.BRIEF),
          new Cut(COMMAND, Size.SHORT),
          new Cut(NOTES, Size.BRIEF),
          new Cut(VERSIONS, Size.NONE),
          new Cut(INPUT, Size.NONE),
          new Cut(NOTES, Size.NONE),
          new Cut(ENVIRONMENT, Size.LEAST),
          new Cut(ANSWER, Size.BRIEF),
          new Cut(STACK, Size.LEAST),
          new Cut(OUTPUT, Size.LEAST),
          new Cut(COMMAND, Size.NONE),
          new Cut(ANSWER, Size.LEAST));

  private final Map<ReportSection, List<Block>> whole;
  private final Map<ReportSection, Size> sizes = new EnumMap<>(ReportSection.class);

  private final Map<Cut, List<Block>> made = new HashMap<>();

  private Cuts(Map<ReportSection, List<Block>> whole) {
    this.whole = whole;
  }

  /** Cuts until the report fits, then undoes the cuts that a later one has made needless. */
  static Cuts fewest(Map<ReportSection, List<Block>> sections, Predicate<Cuts> fits) {
    var cuts = new Cuts(sections);
    var undoing = new ArrayList<Cut>();
    for (int i = 0; i < ORDER.size() && !fits.test(cuts); i++) {
      Cut cut = ORDER.get(i);
      undoing.addFirst(new Cut(cut.section(), cuts.size(cut.section())));
      cuts.sizes.put(cut.section(), cut.size());
    }
    for (Cut undo : undoing) {
      Size now = cuts.size(undo.section());
      cuts.sizes.put(undo.section(), undo.size());
      if (!fits.test(cuts)) {
        cuts.sizes.put(undo.section(), now);
      }
    }
    return cuts;
  }

  private Size size(ReportSection section) {
    return sizes.getOrDefault(section, Size.FULL);
  }

  List<Block> blocks(ReportSection section) {
    return made.computeIfAbsent(
        new Cut(section, size(section)),
        cut -> cut.size().cut(whole.getOrDefault(section, List.of())));
  }

  /** Empty when nothing is cut. */
  String statement() {
    var cuts = new ArrayList<String>();
    whole.forEach(
        (section, blocks) -> {
          if (!blocks(section).equals(blocks)) {
            String how = size(section) == Size.NONE ? " left out" : " shortened";
            cuts.add(section.label().toLowerCase(Locale.ROOT) + how);
          }
        });
    return cuts.isEmpty() ? "" : "Cut to fit the limit: " + String.join(", ", cuts) + ".";
  }
}
