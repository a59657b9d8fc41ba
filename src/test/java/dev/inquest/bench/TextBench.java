package dev.inquest.bench;

import dev.inquest.platform.Json;
import dev.inquest.workbench.Sample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Reading logs, and sorting many of them. */
final class TextBench {
  private static final String PATTERN = "panicked at|Stack dump|undefined (symbol|reference)";
  private static final List<Sample> CRASHES = List.of(Sample.CLANG, Sample.RUSTC, Sample.LINK);
  private static final List<String> WORDS =
      List.of(
          "Parser", "Sema", "Lexer", "Loop", "Target", "Value", "Debug", "Symbol", "Frame", "Error",
          "Stack", "Object");

  private TextBench() {}

  static void run(Bench bench) throws Exception {
    bench.peerTable("Text");
    Path small = log(bench, 50_000);
    Path large = log(bench, 1L << 30);
    bench.compare(
        "`analyze`, 50 KB log",
        () -> analyze(bench, small),
        "`inquest --version`",
        () -> bench.time(bench.inquest("--version")));
    bench.compare(
        "`analyze`, 1 GiB log, 512 MiB heap",
        () -> analyze(bench, large),
        "`grep -cE`",
        () -> bench.time(bench.command("grep", "-cE", PATTERN, large)));
    Path few = batch(bench, 1_000);
    Path many = batch(bench, 10_000);
    bench.compare(
        "`group`, 10,000 logs",
        () -> bench.time(bench.inquest("group", many)),
        "`group`, 1,000 logs",
        () -> bench.time(bench.inquest("group", few)));
  }

  private static Bench.Cost analyze(Bench bench, Path log) throws Exception {
    ProcessBuilder command = bench.inquest("analyze", log, "--format", "json");
    command.environment().put("INQUEST_JAVA_OPTIONS", "-Xmx512m");
    Bench.Cost cost = bench.time(command);
    if (Json.MAPPER.readTree(bench.output()).get("failures").size() != CRASHES.size()) {
      throw new IllegalStateException("the crashes in " + log + " were not all found");
    }
    return cost;
  }

  /** A CI log of a build, with three crashes in it. */
  static Path log(Bench bench, long size) throws Exception {
    return bench.input(
        "build-" + size + ".log",
        file -> {
          var random = new Random(1);
          try (var out = Files.newBufferedWriter(file)) {
            for (Sample crash : CRASHES) {
              String text = Files.readString(bench.sample(crash).getFirst());
              for (long written = text.length(); written < size / CRASHES.size(); ) {
                String line = noise(random);
                out.write(line);
                written += line.length();
              }
              out.write(text);
            }
          }
        });
  }

  private static String noise(Random random) {
    String name = WORDS.get(random.nextInt(WORDS.size())) + WORDS.get(random.nextInt(WORDS.size()));
    int number = random.nextInt(9000);
    return "2026-03-04T05:06:07."
        + (1_000_000 + random.nextInt(8_000_000))
        + "Z "
        + switch (random.nextInt(10)) {
          case 0 ->
              "/src/lib/"
                  + name
                  + ".cpp:"
                  + number
                  + ":7: warning: unused variable 'Result' [-Wunused-variable]\n";
          case 1 -> "   Compiling " + name + " v0." + number + ".1\n";
          case 2, 3 ->
              "PASS: Suite :: Transforms/"
                  + name
                  + "/case"
                  + number
                  + ".ll ("
                  + number
                  + " of 9000)\n";
          default ->
              "["
                  + number
                  + "/9000] Building CXX object lib/"
                  + name
                  + "/CMakeFiles/"
                  + name
                  + ".dir/"
                  + name
                  + ".cpp.o\n";
        };
  }

  /** Logs of a few hundred different bugs. */
  private static Path batch(Bench bench, int count) throws Exception {
    return bench.input(
        "logs-" + count,
        folder -> {
          Files.createDirectories(folder);
          String crash = Files.readString(bench.sample(Sample.ASAN).getFirst());
          var random = new Random(1);
          for (int i = 0; i < count; i++) {
            String function =
                "read"
                    + WORDS.get(random.nextInt(12))
                    + WORDS.get(random.nextInt(12))
                    + WORDS.get(random.nextInt(3));
            Files.writeString(
                folder.resolve(i + ".log"), noise(random) + crash.replace("bytesSent", function));
          }
        });
  }
}
