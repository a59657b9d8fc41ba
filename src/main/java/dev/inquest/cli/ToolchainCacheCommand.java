package dev.inquest.cli;

import dev.inquest.model.search.Download;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.FetchedCompilers;
import dev.inquest.workbench.FetchedCompilers.Kept;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code inquest toolchains}: the compilers that Inquest fetches and keeps. */
@Command(
    name = "toolchains",
    description = "List, download and remove the compilers in Inquest's cache.")
final class ToolchainCacheCommand extends Subcommand {
  @Override
  public Integer call() {
    FetchedCompilers compilers = compilers();
    List<Kept> all = compilers.list();
    for (Kept one : all) {
      terminal()
          .out()
          .printf(
              "%-28s %6d MiB  %-13s %s%n",
              one.name(), one.bytes() >> 20, one.source(), one.programs());
    }
    terminal().out().flush();
    long total = all.stream().mapToLong(Kept::bytes).sum();
    terminal()
        .err()
        .printf(
            "%d of %d MiB are in use. To list the installed compilers too: inquest bisect"
                + " toolchains%n",
            total >> 20, compilers.limitBytes() >> 20);
    return DONE;
  }

  @Command(
      name = "fetch",
      description =
          "Download a compiler and print its path. With no version, list the available ones.")
  int fetch(
      @Parameters(
              paramLabel = "COMPILER",
              description = "clang, gcc, opt, llc, ld.lld, rustc, rustdoc, clippy-driver or cargo.")
          String program,
      @Parameters(
              paramLabel = "VERSION",
              arity = "0..1",
              description =
                  "Such as 17, 1.75, nightly-2024-01-05, or a commit if the settings have a fetch"
                      + " command.")
          @Nullable String version) {
    Progress progress = terminal().progress();
    List<String> lines =
        version == null
            ? compilers().releases(program, progress)
            : compilers().fetch(program, version, this::announce, progress).stream().toList();
    progress.report("", 1);
    lines.forEach(terminal().out()::println);
    return DONE;
  }

  private boolean announce(Download download) {
    terminal().progress().report("", 1);
    terminal().err().println("Fetching " + download.text());
    return true;
  }

  @Command(name = "remove", description = "Remove downloaded compilers.")
  int remove(
      @Parameters(
              paramLabel = "NAME",
              arity = "1..*",
              description = "A name that inquest toolchains lists, or 'all'.")
          List<String> names) {
    FetchedCompilers compilers = compilers();
    List<String> chosen =
        names.equals(List.of("all")) ? compilers.list().stream().map(Kept::name).toList() : names;
    chosen.forEach(name -> compilers.remove(name, terminal().progress()));
    return DONE;
  }

  private FetchedCompilers compilers() {
    return new FetchedCompilers(terminal().workspace());
  }
}
