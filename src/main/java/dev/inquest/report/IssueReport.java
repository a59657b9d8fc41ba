package dev.inquest.report;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.VersionRange;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.report.search.IssueWords;
import dev.inquest.report.search.Summary;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What {@code reproduce} prints of one issue.
 *
 * @param result null if it could not be tried
 * @param problem then, why not
 * @param duplicateOf an earlier issue that shows the same bug
 */
public record IssueReport(
    String input,
    @Nullable SearchResult result,
    @Nullable String problem,
    String comment,
    @Nullable String duplicateOf) {
  /** Those that need a maintainer come first. */
  public static final Comparator<IssueReport> MOST_URGENT_FIRST =
      Comparator.comparing(
          report ->
              report.verdict().map(IssueVerdict::status).orElse(IssueVerdict.Status.NO_REPRODUCER));

  public Optional<IssueVerdict> verdict() {
    return Optional.ofNullable(result).flatMap(one -> one.conclusion(IssueVerdict.class));
  }

  public String headline() {
    return result == null ? String.valueOf(problem) : IssueWords.headline(result);
  }

  public String status() {
    return verdict()
        .map(verdict -> Ids.of(verdict.status()))
        .orElse(result == null ? "unreadable" : "stopped");
  }

  public static void writeJson(String run, List<IssueReport> reports, OutputStream out) {
    JsonOutput.document(
        out,
        json -> {
          json.text("run", run);
          json.objects("issues", reports, report -> report.fields(json));
        });
  }

  private void fields(JsonOutput json) {
    json.text("input", input);
    json.text("status", status());
    json.text("headline", headline());
    json.text("duplicateOf", duplicateOf);
    IssueVerdict verdict = verdict().orElse(null);
    if (result == null || verdict == null) {
      return;
    }
    json.text("symptom", verdict.symptom().id());
    json.text("tool", verdict.tool());
    json.text("summary", Summary.of(result));
    json.text("command", IssueWords.line(verdict));
    json.texts("guesses", verdict.guesses());
    json.objects(
        "versions",
        verdict.versions(),
        version -> {
          json.text("version", version.version());
          json.text("result", Ids.of(version.result()));
          json.text("detail", version.detail());
        });
    result.conclusion(VersionRange.class).ifPresent(new SearchJson(json)::range);
    result
        .conclusion(NightlyRange.class)
        .ifPresent(
            range -> {
              json.start("nightlies");
              json.text("good", range.good());
              json.text("bad", range.bad());
              json.text("goodCommit", range.goodCommit());
              json.text("badCommit", range.badCommit());
              json.end();
            });
    json.text("comment", comment);
  }

  /** Of one issue: the verdict, each version, and what was run. */
  public String text() {
    var text = new StringBuilder(headline()).append('\n');
    IssueVerdict verdict = verdict().orElse(null);
    if (result == null || verdict == null) {
      return Printable.text(text.toString());
    }
    text.append(verdict.versions().isEmpty() ? "" : "\n");
    int width = verdict.versions().stream().mapToInt(one -> one.version().length()).max().orElse(0);
    var shown = new HashSet<>(List.of(""));
    for (IssueVerdict.Version version : verdict.versions()) {
      String detail =
          !shown.add(version.detail()) || version.result() == Result.PASSES
              ? ""
              : ": " + Printable.clip(version.detail(), 90);
      text.append(
          "  "
              + verdict.tool()
              + " "
              + StringUtils.rightPad(version.version(), width)
              + "  "
              + IssueWords.of(version.result())
              + detail
              + "\n");
    }
    if (!verdict.commands().isEmpty()) {
      text.append("\n$ ").append(IssueWords.line(verdict)).append('\n');
    }
    Summary.details(result).forEach(line -> text.append(line).append('\n'));
    return Printable.text(text.toString());
  }

  /** Of many: a line each, those that need a maintainer first, and a count. */
  public static String table(List<IssueReport> reports) {
    int width = reports.stream().mapToInt(report -> report.input.length()).max().orElse(0);
    var text = new StringBuilder();

    reports.stream()
        .sorted(MOST_URGENT_FIRST)
        .forEach(
            report -> {
              text.append(
                      Printable.line(
                          StringUtils.rightPad(report.input, width)
                              + "  "
                              + StringUtils.rightPad(report.status(), 14)
                              + "  "
                              + report.headline()
                              + (report.duplicateOf == null
                                  ? ""
                                  : " (duplicate of " + report.duplicateOf + ")")))
                  .append('\n');
            });
    return text + "\n" + totals(reports) + "\n";
  }

  private String countedAs() {
    return verdict()
        .map(
            verdict ->
                switch (verdict.status()) {
                  case REPRODUCES -> "reproduced";
                  case FIXED -> "fixed";
                  case NOT_REPRODUCED -> "not reproduced";
                  case UNDEFINED_BEHAVIOUR -> "with undefined behaviour";
                  case NO_REPRODUCER -> "without a reproducer";
                })
        .orElseGet(this::status);
  }

  /** Such as "3 reproduced, 2 fixed; 1 duplicate". */
  public static String totals(List<IssueReport> reports) {
    var counts = new LinkedHashMap<String, Integer>();
    reports.stream()
        .sorted(MOST_URGENT_FIRST)
        .forEach(report -> counts.merge(report.countedAs(), 1, Integer::sum));
    long duplicates = reports.stream().filter(report -> report.duplicateOf != null).count();
    return counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(Collectors.joining(", "))
        + (duplicates == 0 ? "" : "; " + Plurals.count(duplicates, "duplicate"));
  }
}
