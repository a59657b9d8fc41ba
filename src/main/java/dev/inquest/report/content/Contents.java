package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.code;
import static dev.inquest.report.page.Inline.words;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.SearchResult;
import dev.inquest.model.Span;
import dev.inquest.report.ReportSection;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Printable;
import dev.inquest.text.inquest.InquestReports;
import dev.inquest.triage.Headline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The blocks of each section. A section that the case has nothing for is empty. */
public final class Contents {
  private static final int MOST_OTHERS = 10;
  private static final int LONGEST_OTHER = 200;

  /** Findings that the stack in the report makes plain, or that were about another paste of it. */
  private static final Set<String> EVIDENT = Set.of("unsymbolicated", "missing-stack");

  /** What the reporter said of versions, which a search over them replaces. */
  private static final String REPORTED_VERSIONS = "known-versions";

  /** A dump's output says all that this finding does. */
  private static final String DIAGNOSIS = "null-dereference";

  private Contents() {}

  public static List<Block> of(ReportSection section, Material material) {
    return switch (section) {
      case ANSWER -> ReportLead.of(material);
      case COMMAND -> ReproductionSteps.command(material);
      case INPUT -> ReproductionSteps.input(material);
      case VERSIONS -> ReproductionSteps.versions(material);
      case ENVIRONMENT -> Environment.of(material);
      case OUTPUT -> material.isWrongCode() ? List.of() : Evidence.output(material);
      case STACK -> Evidence.stack(material);
      case OTHER_STACKS -> Evidence.otherStacks(material);
      case OTHER_FAILURES -> otherFailures(material);
      case FINDINGS -> findings(material);
      case NOTES -> notes(material.subject().notes());
    };
  }

  private static List<Block> otherFailures(Material material) {
    Failure main = material.failure();
    var seen = new HashSet<>(List.of(main == null ? "" : main.signature()));
    List<Failure> others =
        material.subject().analysis().failures().stream()
            .filter(f -> seen.add(f.signature()))
            .toList();
    var items = new ArrayList<Block.Item>();
    for (Failure other : others.subList(0, Math.min(others.size(), MOST_OTHERS))) {
      Headline headline = Headline.of(other);
      items.add(
          Block.Item.of(
              "",
              words(headline.title() + ": "),
              code(Printable.clip(headline.message(), LONGEST_OTHER))));
    }
    if (others.size() > MOST_OTHERS) {
      items.add(Block.Item.of("", words("and " + (others.size() - MOST_OTHERS) + " more")));
    }
    return items.isEmpty()
        ? List.of()
        : List.of(
            Block.Paragraph.of(words(InquestReports.OTHER_FAILURES)), new Block.Bullets(items));
  }

  private static List<Block> findings(Material material) {
    List<Block.Item> items =
        material.subject().analysis().findings().stream()
            .filter(
                finding -> !EVIDENT.contains(finding.id()) && !isAboutAnotherBug(finding, material))
            .filter(finding -> !(material.isOfDump() && finding.id().equals(DIAGNOSIS)))
            .filter(
                finding ->
                    !(finding.id().equals(REPORTED_VERSIONS)
                        && material
                            .result(SearchResult.Space.TOOLCHAINS)
                            .filter(result -> result.outcome() == SearchResult.Outcome.FOUND)
                            .isPresent()))
            .map(finding -> Block.Item.of("", words(finding.message())))
            .distinct()
            .toList();
    return items.isEmpty() ? List.of() : List.of(new Block.Bullets(items));
  }

  private static boolean isAboutAnotherBug(Finding finding, Material material) {
    Failure main = material.failure();
    List<Failure> concerned =
        material.subject().analysis().failures().stream()
            .filter(
                failure ->
                    finding.evidence().stream()
                        .anyMatch(evidence -> holds(failure.span(), evidence.span())))
            .toList();
    return main != null
        && !concerned.isEmpty()
        && concerned.stream().noneMatch(failure -> failure.signature().equals(main.signature()));
  }

  private static boolean holds(@Nullable Span outer, @Nullable Span inner) {
    return outer != null && inner != null && outer.contains(inner.input(), inner.start());
  }

  /** Several lines together are a list or a listing, whose shape must be kept. */
  private static List<Block> notes(String notes) {
    return Stream.of(Printable.text(notes).strip().split("\\n\\s*\\n"))
        .filter(text -> !text.isBlank())
        .<Block>map(
            text ->
                text.contains("\n") ? new Block.Code("", text) : Block.Paragraph.of(words(text)))
        .toList();
  }
}
