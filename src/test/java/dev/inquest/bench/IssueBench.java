package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.bisect.compiler.local.RecipeCompilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.reproduce.IssueSearch;
import dev.inquest.command.CommandLines;
import dev.inquest.issue.CodeFile;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Invocation;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Parallel;
import dev.inquest.text.Document;
import dev.inquest.ui.shell.Action;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reproducing issues on every installed LLVM, beside the same compilers run by a shell. */
final class IssueBench {
  private static final Path ISSUES = Path.of("src/test/resources/issues").toAbsolutePath();

  /** Crashes in the front end, the optimiser, two back ends and the linker. */
  private static final List<String> CRASHES =
      List.of(
          "riscv-mail",
          "empty-struct-exchange",
          "llc-unreachable-vs-segfault",
          "slp-run-line",
          "coroutine-loop-smaller-later",
          "silent-lambda-constraint",
          "thinlto-ifunc-web-page");

  private IssueBench() {}

  static void run(Bench bench) throws Exception {
    RealTools.need("clang-19");
    Clients.table(bench, "Issues");
    compare(bench, "Reproduce one issue", 1);
    compare(bench, "Reproduce a folder of 100", 100);
  }

  private static void compare(Bench bench, String title, int count) throws Exception {
    Path folder = bench.scratch().resolve("issues-" + count);
    Path bare = bench.scratch().resolve("bare-" + count);
    var toolchains = Toolchains.installed(List.of());
    var lines = new ArrayList<String>();
    for (int i = 0; i < count; i++) {
      Path issue = ISSUES.resolve(CRASHES.get(i % CRASHES.size()) + ".md");
      AtomicFiles.write(folder.resolve(i + ".md"), Files.readAllBytes(issue));
      IssueRecipe recipe = Issue.read(Document.open("issue", issue)).recipes().getFirst();
      for (Toolchain version : IssueSearch.versions(toolchains, recipe)) {
        Path own = bare.resolve("run-" + lines.size());
        for (CodeFile file : recipe.files()) {
          AtomicFiles.write(own.resolve(file.name()), file.text());
        }
        // Less than a person's run: clang writes no reproducer, as it does not for Inquest.
        Invocation command =
            Execution.quiet(RecipeCompilation.of(recipe, version, own, true)).invocation();
        lines.add("cd " + own + "; " + CommandLines.display(command) + " >/dev/null 2>&1; true");
      }
    }
    Path list = Files.writeString(bare.resolve("commands"), String.join("\0", lines));
    Path input = count == 1 ? folder.resolve("0.md") : folder;
    Clients.compare(
        bench,
        title + ", " + lines.size() + " runs",
        () -> bench.time(bench.inquest("reproduce", "--yes", input)),
        window -> {
          window.open(input);
          if (count == 1) {
            window.run(Action.REPRODUCE);
            window.found();
          } else {
            window.press(() -> WindowDriver.find("#reproduce-all"));
            window.await(() -> !WindowDriver.find("#reproduce-all").isVisible());
          }
        },
        "The compilers, by `xargs`",
        () ->
            bench.time(
                bench.command(
                    "xargs", "-0", "-a", list, "-n1", "-P" + Parallel.CORES, "sh", "-c")));
  }
}
