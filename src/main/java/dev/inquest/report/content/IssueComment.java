package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.code;
import static dev.inquest.report.page.Inline.words;

import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.report.ReportSection;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Inline;
import dev.inquest.report.search.IssueWords;
import dev.inquest.report.search.Summary;
import dev.inquest.report.share.Attachment;
import dev.inquest.report.share.Reproducer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The sections of a comment on the issue that a case came from. It repeats nothing that is there.
 */
public final class IssueComment {
  private static final int LONGEST_DETAIL = 160;
  private static final int OPEN_LINES = 30;

  /** A headline cuts a long pass name short, so only this much of it is looked for there. */
  private static final int PASS_PREFIX = 40;

  /** In characters: the most code that leaves room for the rest of a comment. */
  private static final int MOST_CODE = 2800;

  private IssueComment() {}

  public static List<Block> of(ReportSection section, Material material) {
    SearchResult result = IssueVerdict.latestIn(material.subject().results()).orElse(null);
    if (result == null) {
      return section == ReportSection.ANSWER
          ? List.of(paragraph("This issue's code has not been tried yet."))
          : List.of();
    }
    IssueVerdict verdict = result.conclusion(IssueVerdict.class).orElseThrow();
    return switch (section) {
      case ANSWER -> answer(material, result, verdict);
      case VERSIONS -> versions(verdict);
      case INPUT ->
          smallest(material)
              .map(reduced -> listing(reduced.getKey().name(), reduced.getValue()))
              .orElseGet(
                  () ->
                      verdict.files().stream()
                          .flatMap(file -> listing(file.name(), file.text()).stream())
                          .toList());
      case COMMAND ->
          Stream.of(
                  command(material, verdict).stream(),
                  afterRedaction(material),
                  reducedIr(material, verdict).stream())
              .flatMap(blocks -> blocks)
              .toList();
      default -> List.of();
    };
  }

  private static List<Block> answer(Material material, SearchResult result, IssueVerdict verdict) {
    var blocks = new ArrayList<>(List.of(paragraph(IssueWords.headline(result) + ".")));
    if (verdict.status() == IssueVerdict.Status.NO_REPRODUCER) {
      blocks.add(
          paragraph(
              "Could you post a self-contained reproducer, with the exact command and the"
                  + " compiler's version?"));
    }
    result
        .conclusion(UndefinedBehaviour.class)
        .ifPresent(found -> blocks.add(new Block.Bullets(ReportLead.evidence(found))));
    Optional<WrongOutput> wrong =
        smallest(material).isPresent()
            ? Outputs.of(material)
            : result.conclusion(WrongOutput.class);
    wrong.ifPresent(runs -> blocks.addAll(Outputs.blocks(runs)));
    var items = new ArrayList<Block.Item>();
    verdict
        .last(Result.FAILS)
        .filter(one -> !one.detail().isEmpty() && wrong.isEmpty())
        .ifPresent(
            one ->
                items.add(
                    Block.Item.of("Failure", code(one.detail()).clipped(2 * LONGEST_DETAIL))));
    Optional<PassAtFault> guilty =
        material
            .result(Space.PASSES)
            .filter(one -> one.outcome() == SearchResult.Outcome.FOUND)
            .flatMap(one -> one.conclusion(PassAtFault.class));
    String detail = verdict.last(Result.FAILS).map(Version::detail).orElse("");
    if (guilty.isPresent()) {
      items.add(Block.Item.of("Pass", words(Summary.of(guilty.get()))));
    } else if (verdict.pass() != null
        && !detail.contains(StringUtils.left(verdict.pass(), PASS_PREFIX))) {
      items.add(Block.Item.of("While running", code(verdict.pass())));
    }
    result.conclusion(NightlyRange.class).ifPresent(range -> items.add(nightlies(range)));
    if (!items.isEmpty()) {
      blocks.add(new Block.Bullets(items));
    }
    result.conclusions().stream()
        .filter(one -> one instanceof Remark remark && QUALIFYING.contains(remark.kind()))
        .forEach(remark -> blocks.add(paragraph(Summary.forMaintainers(remark))));
    return blocks;
  }

  /** The remarks that bear on the verdict. The others are advice to the one who ran it. */
  private static final Set<Remark.Kind> QUALIFYING =
      EnumSet.of(
          Remark.Kind.NOT_COMPARABLE,
          Remark.Kind.MAY_BE_ANOTHER_BUG,
          Remark.Kind.ADOPTED,
          Remark.Kind.PASSES_IN_BETWEEN,
          Remark.Kind.MAY_NEED_ASSERTIONS);

  private static Block.Item nightlies(NightlyRange range) {
    var runs =
        new ArrayList<>(
            List.of(words("after "), code(range.good()), words(", in "), code(range.bad())));
    if (range.goodCommit() != null && range.badCommit() != null) {
      runs.addAll(
          List.of(
              words(" (commits "),
              Inline.hash(range.goodCommit()),
              words(" to "),
              Inline.hash(range.badCommit()),
              words(")")));
    }
    return new Block.Item("Nightly", runs);
  }

  /** Neighbours with one result share a row. */
  private static List<Block> versions(IssueVerdict verdict) {
    var rows =
        new ArrayList<>(List.of(List.of(words(verdict.tool()), words("Result"), words("Detail"))));
    List<Version> all = verdict.versions();
    for (int from = 0, to = 1; from < all.size(); from = to++) {
      while (to < all.size() && all.get(to).result() == all.get(from).result()) {
        to++;
      }
      Version last = all.get(to - 1);
      rows.add(
          List.of(
              words(
                  all.subList(from, to).stream()
                      .map(Version::version)
                      .collect(Collectors.joining(", "))),
              words(IssueWords.of(last.result())),
              code(last.result() == Result.FAILS ? "" : last.detail()).clipped(LONGEST_DETAIL)));
    }
    boolean details = rows.stream().skip(1).anyMatch(row -> !row.getLast().text().isEmpty());
    return all.isEmpty()
        ? List.of()
        : List.of(
            new Block.Table(rows.stream().map(row -> details ? row : row.subList(0, 2)).toList()));
  }

  /** The reduced input and its text, if a search made one that is smaller than the issue's code. */
  private static Optional<Map.Entry<Attachment, String>> smallest(Material material) {
    Reproducer reduced = material.smallest();
    Attachment file =
        reduced == null || material.disclosure().withholdsResults() || reduced.files().size() != 1
            ? null
            : reduced.files().getFirst();
    String text =
        file == null || file.role() != Attachment.Role.REDUCED
            ? null
            : material.disclosure().content(file);
    int own =
        IssueVerdict.latestIn(material.subject().results())
            .flatMap(result -> result.conclusion(IssueVerdict.class))
            .stream()
            .mapToInt(IssueComment::length)
            .sum();
    return file == null || text == null || text.length() >= own
        ? Optional.empty()
        : Optional.of(Map.entry(file, text));
  }

  /**
   * Reduced IR is often longer than the issue's source, and is still what an LLVM maintainer wants.
   */
  private static Optional<Block> reducedIr(Material material, IssueVerdict verdict) {
    Reproducer reduced = material.smallest();
    if (reduced == null
        || reduced.files().size() != 1
        || material.disclosure().withholdsResults()
        || smallest(material).isPresent()) {
      return Optional.empty();
    }
    Attachment file = reduced.files().getFirst();
    String text = material.disclosure().content(file);
    boolean isNew =
        file.isIr()
            && file.role() == Attachment.Role.REDUCED
            && verdict.files().stream().noneMatch(own -> own.name().endsWith(".ll"));
    if (text == null || !isNew || text.length() + length(verdict) > MOST_CODE) {
      return Optional.empty();
    }
    var blocks =
        new ArrayList<Block>(
            List.of(
                new Block.Code("llvm", text),
                new Block.Code("sh", reduced.line(material.disclosure()))));
    ReproductionSteps.triedWith(material, reduced).ifPresent(blocks::add);
    blocks.addAll(ReproductionSteps.afterRedaction(material, reduced));
    return Optional.of(new Block.Fold("Reduced IR", blocks));
  }

  private static int length(IssueVerdict verdict) {
    return verdict.files().stream().mapToInt(file -> file.text().length()).sum();
  }

  private static List<Block> listing(String name, String text) {
    var code = new Block.Code(ReproductionSteps.language(name), text);
    long lines = text.lines().count();
    return List.of(
        Block.Paragraph.of(code(name)),
        lines > OPEN_LINES ? new Block.Fold(lines + " lines", List.of(code)) : code);
  }

  private static List<Block> command(Material material, IssueVerdict verdict) {
    Reproducer reduced = smallest(material).isPresent() ? material.smallest() : null;
    if (verdict.symptom() == Complaint.WRONG_CODE && Outputs.of(material).isPresent()) {
      // The answer has shown both commands.
      return verdict.guesses().isEmpty()
          ? List.of()
          : List.of(paragraph(IssueWords.guesses(verdict)));
    } else if (reduced != null) {
      return List.of(new Block.Code("sh", reduced.line(material.disclosure())));
    } else if (verdict.commands().isEmpty()) {
      return List.of();
    }
    var line = new Block.Code("sh", IssueWords.line(verdict));
    return verdict.guesses().isEmpty()
        ? List.of(line)
        : List.of(line, paragraph(IssueWords.guesses(verdict)));
  }

  private static Stream<Block> afterRedaction(Material material) {
    return Optional.ofNullable(
            smallest(material).isPresent() ? material.smallest() : material.original())
        .stream()
        .flatMap(shown -> ReproductionSteps.afterRedaction(material, shown).stream());
  }

  private static Block paragraph(String text) {
    return Block.Paragraph.of(words(text));
  }
}
