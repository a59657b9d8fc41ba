package dev.inquest.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.RealTools;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Parallel;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Grammar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.opentest4j.TestAbortedException;

/** Reducing source, beside cvise with ten times as long. */
final class SourceBench {
  private static final int TIMES = 10;

  /** {@code marker} is what cvise's test looks for in the output. */
  private record Crash(String file, String bad, String good, String flags, String marker) {}

  private static final List<Crash> CRASHES =
      List.of(
          new Crash("checksum.c", "clang-14", "clang-16", "-flto -c", "buildModuleSummaryIndex"),
          new Crash(
              "tailer.cpp", "clang++-14", "clang++-16", "-std=c++20 -O2 -c", "While splitting"),
          new Crash(
              "raster.cpp",
              "clang++-19",
              "clang++-22",
              "-O3 -mavx512f -mno-evex512 -c",
              "v4i1 = setcc"),
          new Crash("finder.cpp", "clang++-19", "clang++-22", "-std=c++23 -c", "EmitReturnBlock"),
          new Crash(
              "columns.rs",
              "rustc-1.53",
              "rustc-1.70",
              "--edition 2018 --emit=obj",
              "OutputTypeParameterMismatch"),
          new Crash(
              "router.rs",
              "rustc-1.85",
              "rustc-1.96",
              "--edition 2021 --emit=obj",
              "matches/mod.rs"));

  private SourceBench() {}

  static void run(Bench bench, List<String> files, int cviseLimit) throws Exception {
    bench.table("Source", "Command line", "Window", "Longest stall", "Tokens left", "cvise's");
    for (Crash crash : CRASHES) {
      try {
        if (files.isEmpty() || files.contains(crash.file())) {
          run(bench, crash, cviseLimit);
        }
      } catch (TestAbortedException missing) {
        bench.row(crash.file(), "not run: " + missing.getMessage(), "", "", "", "");
      }
    }
  }

  private static void run(Bench bench, Crash crash, int cviseLimit) throws Exception {
    Path file = bench.resource("/reduce/" + crash.file());
    var command = new ArrayList<Object>(List.of(compiler(crash.bad()), file));
    command.addAll(List.of(crash.flags().split(" ", -1)));
    // Both clients take the nearest version that passes as the good one, so it must be installed.
    compiler(crash.good());
    var left = new TreeSet<Integer>();
    Clients cost =
        Clients.measure(
            bench,
            () -> {
              Bench.Cost ours =
                  bench.time(bench.inquest("bisect", "input", "--format=json", "--", command));
              left.add(tokens(bench.reduced()));
              return ours;
            },
            window -> left.add(tokens(window.reduce(command))),
            () -> null);
    var allowed = Duration.ofMillis(Math.round(1000 * TIMES * cost.commandLine().seconds()));
    cost.row(
        bench,
        "`" + crash.file() + "`, " + crash.bad(),
        left.size() == 1 ? left.first() : left.first() + " to " + left.last(),
        allowed.toSeconds() > cviseLimit ? "Not run" : cvise(bench, crash, command, allowed));
  }

  /** Its real path, under a name that keeps clang++ a C++ driver. */
  private static Path compiler(String name) throws IOException {
    return RealTools.need(name).toRealPath().resolveSibling(name.replaceFirst("-.*", ""));
  }

  /** The tokens that cvise leaves of the preprocessed file in the time allowed. */
  private static String cvise(Bench bench, Crash crash, List<Object> command, Duration allowed)
      throws IOException {
    Path cvise = RealTools.need("cvise");
    Path folder = Files.createTempDirectory(bench.scratch(), "cvise");
    Path file = folder.resolve(crash.file());
    boolean rust = crash.file().endsWith(".rs");
    if (!rust) {
      bench.time(bench.command(command, "-E", "-P"));
    }
    Files.copy(rust ? bench.scratch().resolve(crash.file()) : bench.output(), file);
    String rest = " " + crash.flags() + " " + crash.file();
    Path test =
        Files.writeString(
            folder.resolve("test.sh"),
            """
            #!/bin/sh
            export LLVM_DISABLE_SYMBOLIZATION=1 RUST_BACKTRACE=0 RUSTC_ICE=0
            %s 2>&1 | grep -q '%s' && %s 2>/dev/null
            """
                .formatted(
                    compiler(crash.bad()) + (rust ? "" : " -fno-crash-diagnostics") + rest,
                    crash.marker(),
                    compiler(crash.good()) + rest));
    test.toFile().setExecutable(true);
    var words =
        new ArrayList<>(
            List.of(
                cvise.toString(),
                "--n",
                String.valueOf(Parallel.CORES),
                test.toString(),
                crash.file()));
    if (rust) {
      words.add("--not-c");
    }
    Exit exit = Processes.command(words).in(folder).timeLimit(allowed).run(Progress.NONE);
    return exit.timedOut() || exit.succeeded()
        ? String.format("%,d", tokens(file))
        : "failed: " + exit.lastLine();
  }

  private static int tokens(Path file) throws IOException {
    return Code.of(Files.readString(file, ISO_8859_1), Grammar.of(file.toString())).size();
  }
}
