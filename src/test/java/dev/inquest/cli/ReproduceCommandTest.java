package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** From issues to verdicts, on real compilers. */
class ReproduceCommandTest {
  private static final Path ISSUES = Path.of("src/test/resources/issues");
  private static final String CRASH = "#pragma clang __debug crash\n";

  @TempDir Path home;
  @TempDir Path folder;

  @BeforeEach
  void needsASandbox() {
    RealTools.need("bwrap", "sandbox-exec");
  }

  private Path issue(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private JsonNode reproduce(Object... arguments) {
    CliRun run =
        CliRun.of(
            home,
            Stream.concat(Stream.of("reproduce", "--yes", "--format", "json"), Stream.of(arguments))
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.json();
  }

  private JsonNode verdict(Path issue) {
    return reproduce(issue).at("/issues/0");
  }

  private static String resultOn(JsonNode verdict, String series) {
    return verdict
        .get("versions")
        .valueStream()
        .filter(one -> one.get("version").asString().startsWith(series))
        .findFirst()
        .orElseThrow()
        .get("result")
        .asString();
  }

  @Test
  void anErrorInPlaceOfACrashIsAFixAndTheCommentRunsAsPrinted() throws IOException {
    Path old = RealTools.need("clang-15", "clang-16", "clang-18");
    RealTools.need("clang-19");
    JsonNode verdict =
        verdict(
            issue(
                "a.md",
                "# clang crashes\n```c\n#if __clang_major__ < 19\n"
                    + CRASH
                    + "#endif\nint a = b;\n```\n"));
    assertThat(verdict.get("status").asString()).isEqualTo("fixed");
    assertThat(resultOn(verdict, "19.")).isEqualTo("rejects");
    String comment = verdict.get("comment").asString();
    assertThat(comment).startsWith("Fixed ").hasSizeLessThan(4000);

    IssueRecipe again = Issue.read(Document.of("comment", comment)).recipes().getFirst();
    Files.writeString(folder.resolve("repro.c"), again.files().getFirst().text());
    assertThat(comment).contains("```sh\nclang -c repro.c\n```");
    Exit exit =
        Processes.command(old.toString(), "-fno-crash-diagnostics", "-c", "repro.c")
            .in(folder)
            .run(Progress.NONE);
    assertThat(exit.output()).contains("Stack dump");
  }

  @Test
  void guessesUntilItFailsAndSaysWhatItGuessed() throws IOException {
    RealTools.need("clang-19");
    JsonNode verdict =
        verdict(
            issue(
                "a.md",
                "# clang 19 crashes\n```c\n#ifdef __OPTIMIZE__\n"
                    + CRASH
                    + "#endif\nint a;\n```\n"));
    assertThat(verdict.get("status").asString()).isEqualTo("reproduces");
    assertThat(verdict.get("command").asString()).isEqualTo("clang -O2 -c repro.c");
    assertThat(verdict.get("comment").asString()).contains("guessed: `-O2`");
  }

  @Test
  void takesALaterSmallerReproducerButNotAWorkaround() throws IOException {
    RealTools.need("clang-19");
    String text =
        "# clang crashes\n```c\nint first, second;\n"
            + CRASH
            + "```\nReduced:\n```c\nint a;\n"
            + CRASH
            + "```\nOr:\n```c\nint b;\n```\n";
    assertThat(verdict(issue("a.md", text)).get("comment").asString())
        .contains("int a;")
        .doesNotContain("first,", "int b;");
  }

  @Test
  void anotherCrashIsNotTheQuotedOneUnlessAdopted() throws IOException {
    RealTools.need("clang-19");
    String text = Files.readString(ISSUES.resolve("coroutine-loop-smaller-later.md"));
    Path issue =
        issue("a.md", text.replaceAll("(?s)```c[p+].*?```", "```cpp\nint a;\n" + CRASH + "```"));
    JsonNode verdict = verdict(issue);
    assertThat(verdict.get("status").asString()).isEqualTo("not-reproduced");
    assertThat(resultOn(verdict, "19.")).isEqualTo("other-failure");
    assertThat(reproduce("--adopt", issue).at("/issues/0/status").asString())
        .isEqualTo("reproduces");
  }

  @Test
  void codeThatNoVersionAcceptsSaysSoWithTheFirstError() throws IOException {
    RealTools.need("clang-19");
    CliRun run =
        CliRun.of(
            home, "reproduce", "--yes", issue("a.md", "# clang crashes\n```c\nint a = b;\n```\n"));
    assertThat(run.out())
        .contains("the code does not compile with", "use of undeclared identifier 'b'");
  }

  @Test
  void anIssuesCodeCannotReadTheUsersFiles() throws IOException {
    RealTools.need("clang-19");
    Path secret = issue("secret.h", "#error the password\n");
    String text =
        "# clang crashes\n```c\n#include \""
            + secret
            + "\"\n```\n`clang -I"
            + folder
            + " -include "
            + secret
            + " -c a.c`\n";
    JsonNode verdict = verdict(issue("a.md", text));
    assertThat(verdict.get("status").asString()).isEqualTo("no-reproducer");
    assertThat(verdict.toString()).contains("file not found").doesNotContain("the password");
  }

  @Test
  void nothingRunsWithoutTheUsersWord() {
    CliRun run = CliRun.of(home, "reproduce", ISSUES.resolve("riscv-mail.md"));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("clang --target=riscv32", "--yes");
    assertThat(home.resolve("runs")).doesNotExist();
  }

  @Test
  void aFolderGivesATableWithDuplicatesAndResumesWithoutAProbe() throws IOException {
    RealTools.need("clang-19");
    String code = "```c\nint a;\n#pragma clang __debug llvm_fatal_error\n```\n";
    issue("1.md", "# clang crashes\n" + code);
    issue("2.md", "# Another crash in clang\n" + code.replace("int a", "long b"));
    issue("3.md", "# clang crashes on code that I cannot share\n");
    JsonNode first = reproduce(folder);
    assertThat(first.get("issues").valueStream().map(one -> one.get("status").asString()))
        .containsExactly("reproduces", "reproduces", "no-reproducer");
    assertThat(first.at("/issues/1/duplicateOf").asString()).endsWith("1.md");
    assertThat(first.at("/issues/2/summary").asString()).contains("Ask the reporter");

    Files.delete(folder.resolve("1.md"));
    CliRun again = CliRun.of(home, "bisect", "resume", first.get("run").asString());
    assertThat(again.out())
        .contains("(duplicate of ", "2 reproduced, 1 without a reproducer; 1 duplicate");
  }

  @Test
  void cargoBuildsSeveralCratesAndItsBuildScriptsAreShutIn() throws IOException {
    RealTools.need("cargo");
    Path outside = folder.resolve("written");
    String manifest = "[package]\nname = \"%s\"\nversion = \"0.1.0\"\n";
    String text =
        "# ICE with two crates\n`Cargo.toml`\n```toml\n"
            + manifest.formatted("top")
            + "[dependencies]\ndep = { path = \"dep\" }\n```\n"
            + "`dep/Cargo.toml`\n```toml\n"
            + manifest.formatted("dep")
            + "```\n"
            + "`dep/build.rs`\n"
            + "```rust\n"
            + "fn main() { println!(\"cargo:rustc-cfg=built\"); let _ = std::fs::write(\""
            + outside
            + "\", \"\"); }\n"
            + "```\n"
            + "`dep/src/lib.rs`\n"
            + "```rust\n"
            + "#[cfg(built)] pub fn f() {}\n"
            + "#[cfg(not(built))] pub fn f() -> u8 { 0 }\n"
            + "```\n"
            + "`src/lib.rs`\n"
            + "```rust\n"
            + "extern crate dep;\n"
            + "pub fn g() -> u8 { dep::f() }\n"
            + "```\n"
            + "```\n"
            + "$ RUSTFLAGS=-Ztreat-err-as-bug cargo build\n"
            + "```\n";
    JsonNode verdict = verdict(issue("a.md", text));
    assertThat(verdict.get("status").asString()).as(verdict.toString()).isEqualTo("reproduces");
    assertThat(verdict.get("command").asString()).endsWith("cargo build");
    assertThat(outside).doesNotExist();
  }

  @Test
  void investigateStartsFromTheIssuesCode() {
    RealTools.need("opt-19");
    CliRun run =
        CliRun.of(
            home,
            "bisect",
            "passes",
            "--crash",
            ISSUES.resolve("slp-run-line.md"),
            "--yes",
            "--format",
            "json");
    assertThat(run.json().get("culprit").asString())
        .as(run.err())
        .contains("SLPVectorizer", "track_bounds");
  }

  @Test
  void undefinedBehaviourIsNoMiscompilation() {
    RealTools.need("clang-19");
    JsonNode verdict = verdict(ISSUES.resolve("overflow-check-removed.md"));
    assertThat(verdict.get("status").asString()).isEqualTo("undefined-behaviour");
    assertThat(verdict.get("comment").asString()).contains("overflow", "growing", "full");
  }
}
