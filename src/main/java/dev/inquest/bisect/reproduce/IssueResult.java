package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Adoption;
import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BaselineResult;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.Releases;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.IssueListener;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.IssueVerdict.Status;
import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import dev.inquest.model.search.VersionRange;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds an issue's verdict from its table of versions, and sends the table to the listener. */
record IssueResult(
    Run run,
    Issue issue,
    RecipeRunner runner,
    CompilerDownloads downloads,
    IssueListener listener) {
  /** What compilers say of a header, module or crate that the issue does not hold. */
  private static final Pattern NOT_ALL_THERE =
      Pattern.compile(
          "can't find crate|unresolved import `(?!std|core)|file not found for module|\\.h\\w*(?:'"
              + " file not found|: No such file)|no matching package");

  SearchResult noCode() {
    return untried(Status.NO_REPRODUCER).end(Outcome.NOT_REPRODUCED);
  }

  SearchResult noCompiler() {
    String program = RecipeRunner.compiler(runner.recipes().getFirst()).program();
    return withProblems(untried(Status.NOT_REPRODUCED).remark(Remark.Kind.NOT_INSTALLED, program))
        .end(Outcome.NOT_REPRODUCED);
  }

  /** The issue's version counts only if it quotes a crash; otherwise it may be another tool's. */
  Optional<VersionRange> range(List<VersionOutcome> rows) {
    return Releases.range(rows, issue.traces().isEmpty() ? null : issue.version());
  }

  SearchResult reproduced(VersionTable table, VersionOutcome anchor, List<Conclusion> more) {
    List<VersionOutcome> rows = table.rows();
    VersionRange range = range(rows).orElseThrow();
    Status status = status(rows, range);
    ResultBuilder answer = answer(table, rows, status);
    Releases.describe(answer, rows, range);
    more.stream()
        .filter(
            one ->
                !(one instanceof Remark remark && remark.kind() == Remark.Kind.OTHER_VERSION_USED))
        .forEach(answer::add);
    List<String> doubtful =
        rows.stream()
            .filter(row -> table.matcher().isDoubtful(row, anchor))
            .map(row -> row.toolchain().version())
            .toList();
    if (!doubtful.isEmpty()) {
      answer.remark(
          Remark.Kind.MAY_BE_ANOTHER_BUG,
          String.join(", ", doubtful),
          anchor.toolchain().version());
    }
    switch (table.matcher().fit(anchor)) {
      case NOT_CONTRADICTED -> answer.remark(Remark.Kind.NOT_COMPARABLE);
      case OTHER -> answer.remark(Remark.Kind.ADOPTED);
      default -> {}
    }
    return withProblems(answer)
        .command(anchor.compilation())
        .end(status == Status.NOT_REPRODUCED ? Outcome.NOT_REPRODUCED : Outcome.FOUND);
  }

  /** For a program that is not miscompiled, or is itself at fault. */
  SearchResult ofProgram(IssueRecipe recipe, BaselineResult.Ends ends) {
    String label = runner.search(recipe).label();
    List<Version> versions =
        runner.versions(recipe).stream()
            .flatMap(
                one ->
                    run
                        .result(Space.TOOLCHAINS, one.name() + label)
                        .map(probe -> version(one, probe))
                        .stream())
            .toList();
    ResultBuilder answer =
        answer(
            recipe,
            ends.compilation(),
            versions,
            ends.outcome() == Outcome.UNDEFINED_BEHAVIOUR
                ? Status.UNDEFINED_BEHAVIOUR
                : Status.NOT_REPRODUCED,
            null);
    ends.conclusions().stream().filter(one -> !(one instanceof Tried)).forEach(answer::add);
    return withProblems(answer.probes(ends.probes()))
        .command(ends.compilation())
        .end(ends.outcome());
  }

  /** The newest version that has what the code needs decides. */
  private static Status status(List<VersionOutcome> rows, VersionRange range) {
    VersionOutcome newest =
        rows.reversed().stream()
            .filter(row -> Result.of(row.outcome()) != Result.NOT_APPLICABLE)
            .findFirst()
            .orElseThrow();
    return switch (Result.of(newest.outcome())) {
      case FAILS, OTHER_FAILURE -> Status.REPRODUCES;
      // Versions older than the reporter's show no fix.
      default ->
          range.reported() != null && range.fixedIn() == null && newest.probe().isGood()
              ? Status.NOT_REPRODUCED
              : Status.FIXED;
    };
  }

  SearchResult notReproduced(VersionTable table) {
    List<VersionOutcome> rows = table.rows();
    boolean refused =
        rows.stream()
            .allMatch(
                row ->
                    List.of(Result.REJECTS, Result.NOT_APPLICABLE)
                        .contains(Result.of(row.outcome())));
    boolean partial =
        refused
            && (!table.recipe().whole()
                || NOT_ALL_THERE.matcher(rows.getLast().judgement().detail()).find());
    ResultBuilder answer =
        answer(table, rows, partial ? Status.NO_REPRODUCER : Status.NOT_REPRODUCED);
    Failure trace = issue.trace();
    String reported = issue.version();
    if (trace != null) {
      rows.reversed().stream()
          .flatMap(row -> Adoption.offer(trace, row.judgement()).stream())
          .findFirst()
          .ifPresent(answer::add);
    }
    if (!partial && reported != null && !Releases.hasSeriesOf(rows, reported)) {
      answer.remark(Remark.Kind.REPORTED_NOT_TRIED, table.compiler().blamed() + " " + reported);
    }
    if (!partial
        && trace != null
        && !table.compiler().isRust()
        && String.valueOf(trace.message()).matches("(?is).*(?:assert|unreachable).*")) {
      answer.remark(Remark.Kind.MAY_NEED_ASSERTIONS);
    }
    return withProblems(answer).command(rows.getLast().compilation()).end(Outcome.NOT_REPRODUCED);
  }

  private ResultBuilder answer(VersionTable table, List<VersionOutcome> rows, Status status) {
    Failure seen =
        VersionOutcome.newestBad(rows).map(row -> row.judgement().failure()).orElse(null);
    return answer(table.recipe(), rows.getLast().compilation(), versions(rows), status, seen)
        .probes(rows.stream().map(VersionOutcome::probe).toList());
  }

  private ResultBuilder answer(
      IssueRecipe recipe,
      Compilation compilation,
      List<Version> versions,
      Status status,
      @Nullable Failure seen) {
    listener.changed(versions);
    boolean asSaid = seen == null || issue.complaint() == Complaint.WRONG_CODE;
    var verdict =
        new IssueVerdict(
            status,
            asSaid ? issue.complaint() : Exits.isHang(seen) ? Complaint.HANG : Complaint.CRASH,
            compilation.compiler().blamed(),
            versions,
            recipe.files().stream()
                .map(file -> new IssueVerdict.Code(file.name(), file.text()))
                .toList(),
            recipe.commands(),
            recipe.guesses(),
            seen == null ? null : seen.pass(),
            issue.links());
    var answer = new ResultBuilder(run, Space.TOOLCHAINS).add(verdict);
    compilation
        .copied()
        .forEach(
            file ->
                answer.artifact(
                    SearchResult.Artifact.Role.INPUT, file.word(), Path.of(file.path())));
    return answer;
  }

  private ResultBuilder untried(Status status) {
    return new ResultBuilder(run, Space.TOOLCHAINS)
        .add(
            new IssueVerdict(
                status,
                issue.complaint(),
                "",
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                issue.links()));
  }

  private ResultBuilder withProblems(ResultBuilder answer) {
    downloads.problems().forEach(answer::add);
    return answer;
  }

  void show(List<VersionOutcome> rows) {
    listener.changed(versions(rows));
  }

  /** With the versions that have no row yet as pending. */
  synchronized void show(IssueRecipe recipe, Map<Toolchain, VersionOutcome> rows) {
    listener.changed(
        runner.versions(recipe).stream()
            .map(
                one ->
                    Optional.ofNullable(rows.get(one))
                        .map(IssueResult::version)
                        .orElse(new Version(one.version(), Result.PENDING, "", 0)))
            .toList());
  }

  private static List<Version> versions(List<VersionOutcome> rows) {
    return rows.stream().map(IssueResult::version).toList();
  }

  private static Version version(VersionOutcome row) {
    return version(row.toolchain(), row.probe());
  }

  private static Version version(Toolchain toolchain, ProbeResult probe) {
    return new Version(
        toolchain.version(),
        Result.of(probe.judgement().outcome()),
        probe.judgement().detail(),
        probe.number());
  }
}
