package dev.inquest.cli;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.toolchain.fetch.ToolchainCache;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code inquest toolchains}: the compilers that Inquest fetches and keeps. */
@Command(
    name = "toolchains",
    description = "Lists, fetches and removes the compilers in Inquest's cache.")
final class FetchedCommand extends Subcommand {
  @Override
  public Integer call() {
    ToolchainCache cache = cache();
    List<ToolchainCache.Entry> entries = cache.list();
    for (ToolchainCache.Entry entry : entries) {
      terminal()
          .out()
          .printf(
              "%-28s %6d MiB  %-13s %s%n",
              entry.name(), entry.bytes() >> 20, entry.source(), entry.programs());
    }
    long total = entries.stream().mapToLong(ToolchainCache.Entry::bytes).sum();
    terminal()
        .err()
        .printf(
            "%d of %d MiB are in use. To list the installed compilers too: inquest bisect"
                + " toolchains%n",
            total >> 20, cache.limit() >> 20);
    return DONE;
  }

  @Command(
      name = "fetch",
      description =
          "Fetches a compiler and prints its path. Without a version, lists those to be had.")
  int fetch(
      @Parameters(
              paramLabel = "COMPILER",
              description = "clang, gcc, opt, llc, ld.lld, rustc, rustdoc, clippy-driver or cargo.")
          String program,
      @Parameters(
              paramLabel = "VERSION",
              arity = "0..1",
              description =
                  "Such as 17, 1.75, nightly-2024-01-05, or a commit for your own command.")
          @Nullable String version) {
    Compiler compiler =
        Compiler.ofProgram(program)
            .orElseThrow(() -> new UserError(program + " is no compiler that Inquest knows"));
    var fetcher = Fetcher.of(terminal().folders(), terminal().workspace().settings());
    Progress progress = terminal().progress();
    if (version == null) {
      fetcher
          .releases(compiler, progress)
          .forEach(release -> terminal().out().println(release.version()));
      return DONE;
    }
    var wanted = new Release(compiler, version);
    Release release =
        version.matches("\\d{1,2}(?:\\.\\d++)?")
            ? fetcher.releases(compiler, progress).stream()
                .filter(one -> (one.version() + ".").startsWith(version + "."))
                .findFirst()
                .orElse(wanted)
            : wanted;
    Toolchain toolchain =
        fetcher.fetch(release, offer -> announce(terminal(), offer), progress).orElseThrow();
    progress.report("", 1);
    terminal().out().println(toolchain.program());
    return DONE;
  }

  /** For a user who has asked for downloads. */
  static boolean announce(Terminal terminal, Fetcher.Offer offer) {
    terminal.progress().report("", 1);
    terminal.err().println("Fetching " + offer.text());
    return true;
  }

  @Command(name = "remove", description = "Removes fetched compilers.")
  int remove(
      @Parameters(paramLabel = "NAME", arity = "1..*", description = "As listed, or all.")
          List<String> names) {
    ToolchainCache cache = cache();
    List<String> chosen =
        names.equals(List.of("all"))
            ? cache.list().stream().map(ToolchainCache.Entry::name).toList()
            : names;
    chosen.forEach(name -> cache.remove(name, terminal().progress()));
    return DONE;
  }

  private ToolchainCache cache() {
    return ToolchainCache.of(terminal().folders(), terminal().workspace().settings());
  }
}
