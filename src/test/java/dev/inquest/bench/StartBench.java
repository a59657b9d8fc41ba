package dev.inquest.bench;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inquest.cases.CaseStore;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** The time to the window's first paint, beside an empty JavaFX window on the same runtime. */
final class StartBench {
  // JavaFX reports each paint on standard error under this option.
  private static final String TRACE = "-Djavafx.pulseLogger=true -Djavafx.pulseLogger.threshold=-1";

  private StartBench() {}

  public static final class EmptyWindow extends Application {
    @Override
    public void start(Stage stage) {
      stage.setScene(new Scene(new StackPane(), 1280, 720));
      stage.show();
    }
  }

  static void run(Bench bench) throws Exception {
    Path lib = bench.launcher().toRealPath().getParent().resolveSibling("lib");
    assumeTrue(Files.isDirectory(lib.resolve("runtime")), "needs the installed app as --launcher");
    assumeTrue(System.getenv("DISPLAY") != null, "needs a display");
    Path classes =
        Path.of(StartBench.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path many = bench.input("home-10000", home -> fill(bench, Folders.under(home)));
    bench.emptyHome();
    bench.peerTable("First paint");
    bench.compare(
        "The window",
        () -> firstPaint(bench.inquest(), bench.home()),
        "an empty JavaFX window",
        () ->
            firstPaint(
                bench.command(
                    lib.resolve("runtime/bin/java"),
                    "@" + lib.resolve("app/jvm.options"),
                    "-cp",
                    classes,
                    EmptyWindow.class.getName()),
                bench.home()));
    bench.compare(
        "The window, with 10,000 cases",
        () -> firstPaint(bench.inquest(), many),
        "with none",
        () -> firstPaint(bench.inquest(), bench.home()));
  }

  static void fill(Bench bench, Folders folders) throws IOException {
    var store = new CaseStore(folders);
    var intake = new Intake(Workspace.load(folders));
    String crash = Files.readString(bench.sample(Sample.ASAN).getFirst());
    for (int i = 0; i < 10_000; i++) {
      store.save(
          intake.paste(crash.replace("bytesSent", "step" + Integer.toString(i, 26)), Progress.NONE),
          null);
    }
  }

  private static Bench.Cost firstPaint(ProcessBuilder builder, Path home) throws IOException {
    builder.environment().put("INQUEST_HOME", home.toString());
    builder.environment().put("JDK_JAVA_OPTIONS", TRACE);
    long start = System.nanoTime();
    Process window = builder.redirectError(ProcessBuilder.Redirect.PIPE).start();
    CompletableFuture.delayedExecutor(30, TimeUnit.SECONDS).execute(window::destroyForcibly);
    boolean painted = window.errorReader().lines().anyMatch(line -> line.contains("Painting"));
    double seconds = (System.nanoTime() - start) / 1e9;
    window.destroyForcibly().onExit().join();
    if (!painted) {
      throw new IOException(builder.command() + " never painted");
    }
    return new Bench.Cost(seconds, 0);
  }
}
