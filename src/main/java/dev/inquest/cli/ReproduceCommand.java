package dev.inquest.cli;

import dev.inquest.issue.Issue;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.text.Document;
import dev.inquest.workbench.CompilerRequest;
import dev.inquest.workbench.IssueBatch;
import dev.inquest.workbench.Reproductions;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest reproduce}. */
@Command(
    name = "reproduce",
    sortOptions = false,
    description = "Try an issue's code on each compiler version, to see which releases fail.")
final class ReproduceCommand extends Subcommand {
  @Parameters(
      paramLabel = "ISSUE",
      arity = "1..*",
      description =
          "An issue as Markdown, mail, a copied page or gh's JSON; a folder of them; or -"
              + " for standard input.")
  List<Path> issues = List.of();

  @Option(names = "--yes", description = "Run the issues' commands without asking.")
  boolean yes;

  @Option(
      names = "--dry-run",
      description = "Print the code and the commands that were found, and stop.")
  boolean dryRun;

  @Option(
      names = "--fetch",
      description =
          "Download the releases needed to find the first bad and the first fixed version.")
  boolean fetch;

  @Option(
      names = "--toolchain",
      paramLabel = "PATH",
      description = "An additional compiler, or a folder of them. Repeatable.")
  List<Path> toolchains = List.of();

  @Option(
      names = "--adopt",
      description = "Accept a failure that differs from the one in the issue.")
  boolean adopt;

  @Option(
      names = "--no-sandbox",
      description =
          "Where the system has no sandbox, compile without one. The code can then read"
              + " your files.")
  boolean noSandbox;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Compilers to run in parallel. Default: one per core, up to 8.")
  @Nullable Integer jobs;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "Treat a longer compile as a hang. Default: 30, or 10 for an issue about a hang.")
  @Nullable Integer timeout;

  @Option(
      names = "--comment",
      description = "Print a comment to post on each issue, instead of the verdict.")
  boolean comment;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "Output format. Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  @Override
  public Integer call() throws IOException {
    SequencedMap<String, Path> files = files();
    var consent = new IssueConsent(terminal());
    if (dryRun || !yes) {
      files.forEach(
          (name, file) -> consent.show(name, Issue.read(Document.open(name, file)), dryRun));
      if (dryRun || !consent.mayRun()) {
        return dryRun ? DONE : NO_SINGLE_ANSWER;
      }
    }
    Workspace workspace = terminal().workspace();
    var batch = new IssueBatch(workspace, new Reproductions(workspace, toolchains));
    var request =
        new Reproductions.Request(
            fetch,
            consent.withoutSandbox(noSandbox, "--no-sandbox"),
            adopt,
            new CompilerRequest.Limits(jobs, timeout, null));
    try (Search search = batch.start(files, request)) {
      return new IssueResults(terminal(), format, comment).follow(batch, search, files.size() == 1);
    }
  }

  /** Standard input is kept as a file, for the search to be resumed from. */
  private SequencedMap<String, Path> files() throws IOException {
    var files = new LinkedHashMap<String, Path>();
    for (Path path : issues) {
      if (path.toString().equals("-")) {
        byte[] text = terminal().in().readNBytes((int) Issue.SIZE_LIMIT + 1);
        Path copy =
            terminal()
                .folders()
                .cache()
                .resolve("sources")
                .resolve(DigestUtils.sha256Hex(text) + ".md");
        AtomicFiles.write(copy, text);
        files.put("-", copy);
      } else {
        IssueBatch.files(List.of(path)).forEach(file -> files.put(file.toString(), file));
      }
    }
    return files;
  }
}
