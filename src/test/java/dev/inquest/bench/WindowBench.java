package dev.inquest.bench;

import dev.inquest.platform.Folders;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Sample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;

/**
 * Each flow of the window once it is warm: how long it takes, and the longest that it holds the UI
 * thread.
 */
final class WindowBench {
  // A quick flow gets several runs to warm up, and a slow one a single run.
  private static final long WARM_UP_NANOS = 2_000_000_000L;

  private final Bench bench;
  private final WindowDriver window;
  private final Shell shell;

  private WindowBench(Bench bench, WindowDriver window) {
    this.bench = bench;
    this.window = window;
    shell = window.shell;
  }

  static void small(Bench bench) throws Exception {
    bench.emptyHome();
    try (var window = new WindowDriver(bench.home())) {
      bench.table("Small inputs", "Time", "Longest stall");
      new WindowBench(bench, window).smallInputs();
    }
  }

  static void large(Bench bench) throws Exception {
    bench.emptyHome();
    try (var window = new WindowDriver(bench.home())) {
      bench.table("Large inputs", "Time", "Longest stall");
      new WindowBench(bench, window).largeInputs();
    }
    try (var window =
        new WindowDriver(
            bench.input("home-10000", home -> StartBench.fill(bench, Folders.under(home))))) {
      new WindowBench(bench, window).caseSearch();
    }
  }

  static void heap(Bench bench) throws Exception {
    bench.emptyHome();
    try (var window = new WindowDriver(bench.home())) {
      bench.table("Heap", "Before", "After");
      new WindowBench(bench, window).manyCases();
    }
  }

  private void smallInputs() throws Exception {
    String log = Files.readString(TextBench.log(bench, 50_000));
    flow(
        "Paste a 50 KB log, until its answer shows",
        () -> window.step(shell.session()::close),
        () -> untilShown(() -> shell.opener().paste(log)));
    flow("Select each of 30 frames", () -> window.run("pane.ORIGINAL"), () -> selectFrames(30, 1));
    flow("Switch names", () -> window.run("names"));
    flow(
        "Demangle 1,000 names in the tool",
        () -> window.run("demangle"),
        () -> {
          String names =
              IntStream.range(0, 1000)
                  .mapToObj(
                      i -> "_ZNSt6vectorIN4shop4ItemILi" + i + "EEESaIS2_EE9push_backERKS2_\n")
                  .collect(Collectors.joining());
          window.fill(".text-area", names);
          window.settle();
          window.closeDialogs();
        });
    flow(
        "Open a minidump with its PDB",
        () -> window.step(() -> shell.opener().open(Sample.MINIDUMP)));
    flow(
        "Visit every pane",
        () -> window.step(() -> shell.opener().open(Sample.CLANG)),
        () -> {
          for (PaneSpec.Id pane : PaneSpec.Id.values()) {
            window.step(() -> shell.actions().run("pane." + pane));
          }
        });
    flow("Copy the report", () -> window.run("copy-report"));
  }

  private void largeInputs() throws Exception {
    open("Open a 1 GiB log", TextBench.log(bench, 1L << 30));
    open(
        "Open a stack of 100,000 frames",
        bench.input(
            "deep.txt",
            file ->
                Files.write(
                    file,
                    IntStream.range(0, 100_000)
                        .mapToObj(
                            i ->
                                "#%d  0x%016x in walk::step%d (depth=%d) at walk.cpp:%d"
                                    .formatted(i, 0x401000 + i, i, i, i % 900 + 1))
                        .toList())));
    flow("Select 20 frames spread over it", () -> selectFrames(20, 4999));
    open(
        "Open a 50 MB IR module",
        bench.input(
            "large.ll",
            file ->
                Files.write(
                    file,
                    IntStream.range(0, 330_000)
                        .mapToObj(
                            i ->
                                "define i32 @_ZN4shop4ItemILi%dEE5totalEi(i32 %%n) {\nentry:\n  %%sum = add nsw i32 %%n, %d\n  br label %%done\ndone:\n  %%twice = shl i32 %%sum, 1\n  ret i32 %%twice\n}"
                                    .formatted(i, i))
                        .toList())));
    open("Open a 4 GB core with 401 threads", DumpsBench.core(bench, 400, 4200));
  }

  private void manyCases() throws Exception {
    String crash = Files.readString(bench.sample(Sample.CLANG).getFirst());
    LiveHeap before = null;
    for (int i = -20; i < 200; i++) {
      if (i == 0) {
        before = LiveHeap.now();
      }
      String text = crash + "\nReport " + i;
      window.step(() -> shell.opener().paste(text));
      window.step(shell.session()::close);
    }
    LiveHeap pasted = LiveHeap.now();
    var cases = (ListView<?>) WindowDriver.ask(() -> shell.stage().getScene().lookup("#cases"));
    for (int i = 0; i < 200; i++) {
      int row = i;
      window.step(() -> cases.getSelectionModel().select(row));
      window.step(shell.session()::close);
    }
    bench.row("Paste and close 200 new cases", before, pasted);
    bench.row("Open and close 200 saved cases", pasted, LiveHeap.now());
  }

  private void caseSearch() {
    window.await(() -> WindowDriver.find("#case-search") != null);
    var field = (TextInputControl) WindowDriver.ask(() -> WindowDriver.find("#case-search"));
    flow(
        "Search 10,000 cases",
        () -> window.step(field::clear),
        () -> window.step(() -> field.setText("step1a")));
  }

  private void open(String title, Path file) {
    flow(
        title,
        () -> window.step(shell.session()::close),
        () -> untilShown(() -> shell.opener().open(List.of(file))));
  }

  /** Waits for a new headline and new frames, but not for the save that follows. */
  private void untilShown(Runnable opening) {
    List<Object> before = WindowDriver.ask(this::answer);
    window.step(
        opening,
        () -> {
          View view = shell.session().view();
          if (view.hasCase() && !view.hasFailure()) {
            return shell.tasks().idle();
          }
          List<Object> now = answer();
          return view.hasCase()
              && !Objects.equals(now.get(0), before.get(0))
              && !Objects.equals(now.get(1), before.get(1));
        });
  }

  private List<Object> answer() {
    var scene = shell.stage().getScene();
    return Arrays.asList(
        scene.lookup("#headline-title"),
        scene.lookup("#frames") instanceof ListView<?> frames
            ? System.identityHashCode(frames.getItems())
            : null);
  }

  private void selectFrames(int count, int stride) {
    for (int i = 0; i < count; i++) {
      int frame = i * stride;
      window.step(() -> shell.session().selectFrame(0, 0, frame));
    }
  }

  private void flow(String title, Runnable work) {
    flow(title, () -> {}, work);
  }

  /** Prints the medians. The stall covers what the flow leaves running too. */
  private void flow(String title, Runnable prepare, Runnable work) {
    var times = new ArrayList<Long>();
    var stalls = new ArrayList<Long>();
    long warm = System.nanoTime() + WARM_UP_NANOS;
    while (times.size() < bench.runs()) {
      boolean counts = System.nanoTime() > warm;
      prepare.run();
      window.rest();
      long start = System.nanoTime();
      work.run();
      long milliseconds = (System.nanoTime() - start) / 1_000_000;
      window.settle();
      if (counts) {
        times.add(milliseconds);
        stalls.add(window.takeLongestStall());
      }
    }
    bench.row(
        title,
        String.format("%,d ms", Bench.median(times, time -> time)),
        Bench.median(stalls, stall -> stall) + " ms");
  }
}
