package dev.inquest.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.RealTools;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Json;
import dev.inquest.platform.Parallel;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Grammar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

  static void run(Bench bench) throws Exception {
    bench.table("Source", "Inquest", "Tokens left", "cvise's, after " + TIMES + " times as long");
    for (Crash crash : CRASHES) {
      try {
        run(bench, crash);
      } catch (TestAbortedException missing) {
        bench.row(crash.file(), "not run: " + missing.getMessage(), "", "");
      }
    }
  }

  private static void run(Bench bench, Crash crash) throws Exception {
    Path bad =
        RealTools.need(crash.bad())
            .toRealPath()
            .resolveSibling(crash.bad().replaceFirst("-.*", ""));
    Path good = RealTools.need(crash.good()).toRealPath().resolveSibling(bad.getFileName());
    Path cvise = RealTools.need("cvise");
    Path folder = Files.createTempDirectory(Files.createDirectories(bench.scratch()), "source");
    Path file = folder.resolve(crash.file());
    try (var in = SourceBench.class.getResourceAsStream("/reduce/" + crash.file())) {
      Files.copy(in, file);
    }
    List<String> flags = List.of(crash.flags().split(" ", -1));
    ProcessBuilder ours =
        bench.inquest("bisect", "input", "--format", "json", "--good", good, "--", bad, file);
    ours.command().addAll(flags);
    Bench.Cost cost = bench.time(ours);
    int left = tokens(Path.of(Json.MAPPER.readTree(bench.output()).get("reduced").asString()));

    boolean rust = crash.file().endsWith(".rs");
    if (!rust) {
      ProcessBuilder preprocess = bench.command(bad, "-E", "-P", file);
      preprocess.command().addAll(flags);
      bench.time(preprocess);
      Files.copy(bench.output(), file, StandardCopyOption.REPLACE_EXISTING);
    }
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
                    bad + (rust ? "" : " -fno-crash-diagnostics") + rest,
                    crash.marker(),
                    good + rest));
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
    Exit exit =
        Processes.command(words)
            .in(folder)
            .timeLimit(Duration.ofMillis(Math.round(1000 * TIMES * cost.seconds())))
            .run(Progress.NONE);
    bench.row(
        crash.file(),
        cost,
        left,
        exit.timedOut() || exit.succeeded() ? tokens(file) : "failed: " + exit.lastLine());
  }

  private static int tokens(Path file) throws IOException {
    return Code.of(Files.readString(file, ISO_8859_1), Grammar.of(file.toString())).size();
  }
}
