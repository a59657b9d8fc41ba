package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.history.SampleRepository;
import dev.inquest.ui.shell.Action;
import dev.inquest.workbench.Sample;
import java.nio.file.Path;

/** A whole bisection of the sample's regression, builds included, beside {@code git bisect run}. */
final class CommitBench {
  private CommitBench() {}

  static void run(Bench bench) throws Exception {
    Path git = RealTools.need("git");
    RealTools.need("make");
    Path crash = bench.sample(Sample.REGRESSION).getFirst();
    Path bare = bench.input("till.git", SampleRepository::create);
    Path clone =
        bench.input("till", folder -> RealTools.run(bench.scratch(), git, "clone", bare, folder));
    Clients.table(bench, "Commits");
    Clients.compare(
        bench,
        "Bisect the sample's 64 commits",
        () ->
            bench.time(
                bench.inquest(
                    "bisect",
                    "commits",
                    "--repo=" + bare,
                    "--good=v1.0",
                    "--bad=v1.1",
                    "--crash=" + crash,
                    "--build=make",
                    "--",
                    "./till")),
        window -> {
          window.open(crash);
          window.run(Action.BISECT_COMMITS);
          window.fill("#bisect-good", "v1.0");
          window.fill("#bisect-bad", "v1.1");
          window.fill("#bisect-build", "make");
          window.fill("#bisect-test", "./till");
          window.fill("#bisect-repository", bare.toString());
          window.confirm();
          window.found();
        },
        "`git bisect run`",
        () ->
            bench.time(
                bench
                    .command(
                        "sh",
                        "-c",
                        "git bisect start v1.1 v1.0"
                            + " && git bisect run sh -c 'make -B && ./till || exit 1'"
                            + " && git bisect reset")
                    .directory(clone.toFile())));
  }
}
