package dev.inquest.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inquest.RealTools;
import dev.inquest.cases.CaseStore;
import dev.inquest.cases.PortableCase;
import dev.inquest.cli.CliRun;
import dev.inquest.model.Case;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Sandbox;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reports on what a real compiler did here. */
class InvestigatedReportTest {
  @TempDir Path folder;

  @Test
  void aRedactedReproducerIsRunAgain() throws IOException {
    Path source =
        write("a.c", "char *password = \"sesame\";\n#pragma clang __debug parser_crash\n");
    Report report = report(unreduced(investigate(RealTools.need("clang-19"), "-c", source)));
    assertThat(report.text())
        .contains("password = \"xxxxxx\"", "still fails in the same way")
        .doesNotContain("sesame", "front end", "Flags");
    assertThat(report.warning()).isEmpty();
  }

  @Test
  void andTheUserHearsIfItNoLongerFails() throws IOException {
    Path source = write("a.c", "#if SECRET > 4000\n#pragma clang __debug parser_crash\n#endif\n");
    Case subject =
        unreduced(investigate(RealTools.need("clang-19"), "-DSECRET=4711", "-c", source));
    Report report = report(subject);
    assertThat(report.text())
        .contains("-DSECRET=1/*REDACTED*/", "no longer fails")
        .doesNotContain("4711");
    assertThat(report.warning()).contains("no longer fails");

    Path shared = folder.resolve("shared.inquest");
    assertThat(CliRun.of(folder, "report", subject.id(), "--to", "zip", "-o", shared).err())
        .contains("no longer fails");
    // Whoever opens a shared case has agreed to no command.
    CliRun.of(folder, "report", subject.id(), "--no-redact", "--to", "case", "-o", shared);

    Case opened = PortableCase.open(shared, "id", folder.resolve("files"));
    assertThat(report(unreduced(opened)).text()).contains("after it was last run");
  }

  @Test
  void rustcsOwnVersionAndAReducedSourceAreShown() throws IOException {
    Path rustc = RealTools.need("rustc");
    Path source = write("a.rs", "fn unused() {}\nfn main() { let _: u8 = (); }\n");
    Case subject = investigate("env", "RUSTC_BOOTSTRAP=1", rustc, "-Ztreat-err-as-bug=1", source);
    String text =
        new Exports(subject, Choices.SAFE).report(Trackers.named("rust").orElseThrow()).text();
    assertThat(text)
        .contains("```\n" + RealTools.run(folder, rustc, "-vV").strip() + "\n```", "`reduced.rs`:")
        .doesNotContain("Cause:", "reducer", "stack backtrace:");
  }

  @Test
  void anIssuesCodeIsRedactedAsCodeAndEverySectionCanGo() throws IOException {
    RealTools.need("bwrap", "sandbox-exec");
    assumeTrue(Sandbox.whyNone().isEmpty(), () -> Sandbox.whyNone().orElse(""));
    Path issue =
        write(
            "issue.md",
            """
            clang crashes on this:

            ```c
            int next(void);
            char *password = "sesame";
            int f(void) { int secret = next(); return secret; }
            #pragma clang __debug parser_crash
            ```

            `clang -c a.c`
            """);
    CliRun run =
        CliRun.of(
            folder,
            "investigate",
            "--reduce-for",
            1,
            "--yes",
            "--toolchain",
            RealTools.need("clang-19"),
            "--crash",
            issue);
    assertThat(run.status()).as(run.err()).isZero();
    Case whole = saved();
    Case subject = whole.withResults(whole.results().subList(0, 1));
    assertThat(report(subject).text()).contains("\"xxxxxx\"", "still fails in the same way");
    assertThat(new Exports(subject, Choices.SAFE).report(Trackers.COMMENT).text())
        .contains("\"xxxxxx\"", "int secret = next();");
    for (ReportSection section : ReportSection.values()) {
      var exports = new Exports(subject, new Choices(0, Set.of(section), Set.of()));
      var json = new ByteArrayOutputStream();
      exports.writeJson(json);
      String all =
          exports.report(Trackers.COMMENT).text()
              + exports.report(Trackers.GITHUB).text()
              + json.toString(UTF_8);
      assertThat(all.contains("return secret"))
          .as(section.label())
          .isEqualTo(section != ReportSection.INPUT);
    }
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Case investigate(Object... command) {
    var words = new ArrayList<Object>(List.of("investigate", "--reduce-for", 1, "--"));
    words.addAll(List.of(command));
    CliRun run = CliRun.of(folder, words.toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return saved();
  }

  private Case saved() {
    return new CaseStore(Folders.under(folder))
        .load(CliRun.of(folder, "cases").out().split(" ", 2)[0]);
  }

  private static Case unreduced(Case subject) {
    return subject.withResults(
        subject.results().stream().filter(result -> result.space() != Space.INPUT).toList());
  }

  private Report report(Case subject) {
    return new Exports(subject, Choices.SAFE, Folders.under(folder)).report(Trackers.GITHUB);
  }
}
