package dev.inquest.bench;

import dev.inquest.platform.Folders;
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
import org.apache.commons.io.file.PathUtils;

/** What the parts of the benchmark share: inputs, running commands in turn, and the table. */
record Bench(Path launcher, Path scratch, int runs) {
  private static final Path GNU_TIME = Path.of("/usr/bin/time");

  /** What one run took. Memory is 0 where GNU time is missing. */
  record Cost(double seconds, long megabytes) {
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

  ProcessBuilder inquest(Object... arguments) {
    ProcessBuilder builder = command(arguments);
    builder.command().addFirst(launcher.toString());
    return builder;
  }

  ProcessBuilder command(Object... words) {
    var builder =
        new ProcessBuilder(new ArrayList<>(Arrays.stream(words).map(String::valueOf).toList()));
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
    var mine = new ArrayList<Cost>();
    var theirs = new ArrayList<Cost>();
    for (int i = 0; i < runs; i++) {
      mine.add(ours.call());
      theirs.add(peer.call());
    }
    row(
        input,
        median(mine),
        peerName,
        median(theirs),
        ratio(median(mine).seconds(), median(theirs).seconds()));
  }

  static String ratio(double ours, double peer) {
    return String.format(Locale.ROOT, "%.2f", ours / peer);
  }

  private static Cost median(List<Cost> costs) {
    return costs.stream()
        .sorted((a, b) -> Double.compare(a.seconds(), b.seconds()))
        .toList()
        .get(costs.size() / 2);
  }
}
