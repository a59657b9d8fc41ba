package dev.inquest.bench;

import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import dev.inquest.platform.Settings;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;

/** What the parts of the benchmark share: inputs, running commands in turn, and the table. */
record Bench(Path launcher, Path scratch, int runs) {
  private static final Path GNU_TIME = Path.of("/usr/bin/time");
  private static final long LONG_ROUND_NANOS = 10_000_000_000L;

  /** What one run took. Memory is 0 where GNU time is missing. */
  record Cost(double seconds, long megabytes) implements Comparable<Cost> {
    @Override
    public int compareTo(Cost other) {
      return Double.compare(seconds, other.seconds);
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.2f s", seconds)
          + (megabytes > 0 ? ", " + megabytes + " MB" : "");
    }
  }

  interface Maker {
    void make(Path file) throws Exception;
  }

  /** An input, made on first use and then kept. */
  Path input(String name, Maker maker) throws Exception {
    Path file = Files.createDirectories(scratch).resolve(name);
    if (!Files.exists(file)) {
      Path partial = scratch.resolve("partial-" + name);
      maker.make(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  /** A copy of one of the tests' resources. */
  Path resource(String name) throws IOException {
    Path file = scratch.resolve(Path.of(name).getFileName());
    try (var in = Bench.class.getResourceAsStream(name)) {
      AtomicFiles.write(file, in::transferTo);
    }
    return file;
  }

  List<Path> sample(Sample sample) {
    return sample.unpack(new Workspace(Folders.under(scratch), Settings.DEFAULTS));
  }

  Path home() {
    return scratch.resolve("home");
  }

  /** Forgets Inquest's caches and cases. */
  void emptyHome() throws IOException {
    if (Files.exists(home())) {
      PathUtils.deleteDirectory(home());
    }
  }

  /** What the last command printed. */
  Path output() {
    return scratch.resolve("output");
  }

  /** The file that the last command, a reduction with JSON output, made. */
  Path reduced() {
    return Path.of(Json.MAPPER.readTree(output()).get("reduced").asString());
  }

  ProcessBuilder inquest(Object... arguments) {
    ProcessBuilder builder = command(arguments);
    builder.command().addFirst(launcher.toString());
    return builder;
  }

  /** A list among the words stands for its elements. */
  ProcessBuilder command(Object... words) {
    var builder = new ProcessBuilder();
    for (Object word : words) {
      for (Object one : word instanceof List<?> list ? list : List.of(word)) {
        builder.command().add(one.toString());
      }
    }
    builder.environment().put("INQUEST_HOME", home().toString());
    builder.environment().put("DEBUGINFOD_URLS", "");
    return builder
        .directory(scratch.toFile())
        .redirectOutput(output().toFile())
        .redirectError(scratch.resolve("errors").toFile());
  }

  /** Runs a command, which must succeed. */
  Cost time(ProcessBuilder builder) throws IOException {
    Path memory = Files.createDirectories(scratch).resolve("memory");
    if (Files.isExecutable(GNU_TIME)) {
      builder
          .command()
          .addAll(0, List.of(GNU_TIME.toString(), "-f", "%M", "-o", memory.toString()));
    }
    long start = System.nanoTime();
    int status = builder.start().onExit().join().exitValue();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      throw new IOException(
          builder.command()
              + " ended with "
              + status
              + ": "
              + Files.readString(scratch.resolve("errors")));
    }
    return new Cost(
        seconds,
        Files.isExecutable(GNU_TIME) ? Long.parseLong(Files.readString(memory).strip()) / 1024 : 0);
  }

  void table(String... columns) {
    System.out.println();
    row((Object[]) columns);
    System.out.println("|" + " --- |".repeat(columns.length));
  }

  void peerTable(String feature) {
    table(feature, "Inquest", "Peer", "Its cost", "Time ratio");
  }

  void row(Object... cells) {
    System.out.println(
        "| " + String.join(" | ", Arrays.stream(cells).map(String::valueOf).toList()) + " |");
  }

  /** Runs the two in turn, so that a busy moment hits both, and prints their medians. */
  void compare(String input, Callable<Cost> ours, String peerName, Callable<Cost> peer)
      throws Exception {
    List<List<Cost>> rounds = repeat(() -> List.of(ours.call(), peer.call()));
    Cost mine = median(rounds, List::getFirst);
    Cost theirs = median(rounds, List::getLast);
    row(input, mine, peerName, theirs, ratio(mine.seconds(), theirs.seconds()));
  }

  /** The results of {@link #runs} rounds, or of only one if that took over 10 seconds. */
  <T> List<T> repeat(Callable<T> round) throws Exception {
    long start = System.nanoTime();
    var results = new ArrayList<>(List.of(round.call()));
    int wanted = System.nanoTime() - start > LONG_ROUND_NANOS ? 1 : runs;
    while (results.size() < wanted) {
      results.add(round.call());
    }
    return results;
  }

  static String ratio(double ours, double peer) {
    return String.format(Locale.ROOT, "%.2f", ours / peer);
  }

  static <T, V extends Comparable<V>> V median(List<T> rounds, Function<T, V> figure) {
    return rounds.stream().map(figure).sorted().toList().get(rounds.size() / 2);
  }
}
