package dev.inquest.bench;

import dev.inquest.bench.Bench.Cost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * One job done on the command line, in the window and by a peer, in turn. Each run of a client
 * starts from an empty home folder.
 *
 * @param stall the longest that the window's UI thread did not answer, in milliseconds
 * @param peer null if the job has none
 */
record Clients(Cost commandLine, Cost window, long stall, Cost peer) {
  /** What a user does in a new window, until the answer shows. */
  interface Flow {
    void run(WindowDriver window) throws IOException;
  }

  static void table(Bench bench, String feature) {
    bench.table(feature, "Command line", "Window", "Longest stall", "Peer", "Its cost");
  }

  /** Measures a job, and prints its row. */
  static void compare(
      Bench bench,
      String job,
      Callable<Cost> commandLine,
      Flow window,
      String peerName,
      Callable<Cost> peer)
      throws Exception {
    Clients cost = measure(bench, commandLine, window, peer);
    cost.row(bench, job, peerName, cost.peer == null ? "" : cost.peer);
  }

  static void compare(Bench bench, String job, Callable<Cost> commandLine, Flow window)
      throws Exception {
    compare(bench, job, commandLine, window, "", () -> null);
  }

  /** The median of each figure. */
  static Clients measure(Bench bench, Callable<Cost> commandLine, Flow window, Callable<Cost> peer)
      throws Exception {
    WindowDriver.startToolkit();
    List<Clients> rounds =
        bench.repeat(
            () -> {
              bench.emptyHome();
              Cost ours = commandLine.call();
              return inWindow(bench, window, ours, peer.call());
            });
    return new Clients(
        Bench.median(rounds, Clients::commandLine),
        Bench.median(rounds, Clients::window),
        Bench.median(rounds, Clients::stall),
        rounds.getFirst().peer == null ? null : Bench.median(rounds, Clients::peer));
  }

  void row(Bench bench, String job, Object... more) {
    var cells = new ArrayList<>(List.<Object>of(job, commandLine, window, stall + " ms"));
    cells.addAll(List.of(more));
    bench.row(cells.toArray());
  }

  private static Clients inWindow(Bench bench, Flow job, Cost commandLine, Cost peer)
      throws IOException {
    bench.emptyHome();
    try (var window = new WindowDriver(bench.home())) {
      window.rest();
      long start = System.nanoTime();
      job.run(window);
      var cost = new Cost((System.nanoTime() - start) / 1e9, 0);
      window.settle();
      return new Clients(commandLine, cost, window.takeLongestStall(), peer);
    }
  }
}
