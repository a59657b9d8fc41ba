package dev.inquest.cli;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.ProbeStatus;
import dev.inquest.model.search.RunEvent;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Durations;
import dev.inquest.report.SearchJson;
import dev.inquest.report.SearchText;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Shows a run's progress on standard error, asks for verdicts by hand, and turns Ctrl-C into a
 * stop. Print the result before closing it, so that the result also appears after Ctrl-C.
 */
final class RunPrinter implements AutoCloseable {
  private static final int STATUS_WIDTH = 79;

  private final Search run;
  private final Terminal terminal;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread onInterrupt = new Thread(this::stopAndWait);
  private String activity = "";
  private String status = "";
  private boolean asking;

  private RunPrinter(Search run, Terminal terminal) {
    this.run = run;
    this.terminal = terminal;
  }

  static RunPrinter follow(Search run, Terminal terminal) {
    var printer = new RunPrinter(run, terminal);
    printer.line("If this is stopped, go on with: inquest bisect resume " + run.id());
    run.listen(printer::hear);
    Runtime.getRuntime().addShutdownHook(printer.onInterrupt);
    if (terminal.interactive()) {
      Thread.ofPlatform().daemon().start(printer::tick);
    }
    return printer;
  }

  /** Prints a result on standard output, and returns the exit status that goes with it. */
  int result(SearchResult result, OutputFormat format) throws IOException {
    if (format == OutputFormat.JSON) {
      SearchJson.write(result, terminal.out());
    } else {
      terminal.out().print(SearchText.of(result));
    }
    terminal.out().flush();
    return result.outcome() == SearchResult.Outcome.FOUND
            || result.outcome() == SearchResult.Outcome.UNDEFINED_BEHAVIOUR
        ? Subcommand.DONE
        : Subcommand.NO_SINGLE_ANSWER;
  }

  private void hear(RunEvent event) {
    switch (event) {
      case RunEvent.Activity(String text, double fraction) -> activity(text, fraction);
      case RunEvent.Finished(ProbeResult trial) ->
          line(
              "  %-4s  %s  %7s  %s"
                  .formatted(
                      trial.verdict().word(),
                      trial.label(),
                      Durations.brief(trial.seconds()),
                      trial.judgement().reason()));
      case RunEvent.Asking(ProbeStatus attempt, String question) -> ask(attempt, question);
      default -> {}
    }
  }

  /** Work with a known end is shown in passing; any other gets a line of its own. */
  private synchronized void activity(String text, double fraction) {
    if (fraction >= 0 && terminal.interactive()) {
      status = text + " " + (int) (fraction * 100) + "%";
    } else if (!text.equals(activity)) {
      activity = text;
      line(text);
    }
  }

  /** Shown only until the next line, and only to a person. */
  synchronized void passing(String text) {
    status = text;
  }

  synchronized void line(String text) {
    status = "";
    terminal
        .err()
        .println((terminal.interactive() ? "\033[K" : "") + text.replaceAll("\\p{Cntrl}", " "));
  }

  private void tick() {
    while (!await(250)) {
      String probes =
          run.underWay().stream()
              .map(a -> a.label() + " " + a.step() + ", " + Durations.brief(a.seconds()))
              .collect(Collectors.joining(" | "));
      synchronized (this) {
        String text = probes.isEmpty() ? status : "  " + probes;
        if (!asking && closed.getCount() > 0 && !text.isEmpty()) {
          terminal.err().print("\033[K" + StringUtils.abbreviate(text, STATUS_WIDTH) + "\r");
        }
      }
    }
  }

  private void ask(ProbeStatus attempt, String question) {
    setAsking(true);
    try {
      while (true) {
        line(question + " (Or quit.)");
        String answer = terminal.readLine();
        String word = answer == null ? "quit" : answer.strip().toUpperCase(Locale.ROOT);
        if (word.matches("(?i)q(uit)?")) {
          run.stop();
          return;
        }
        for (Verdict verdict : Verdict.values()) {
          if (!word.isEmpty() && verdict.name().startsWith(word)) {
            run.overrule(attempt.space(), attempt.point(), verdict);
            return;
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      setAsking(false);
    }
  }

  private synchronized void setAsking(boolean value) {
    asking = value;
  }

  private void stopAndWait() {
    run.stop();
    // A probe that waits for the keyboard has nothing to end, and would not notice.
    await(isAsking() ? 0 : 10_000);
  }

  private synchronized boolean isAsking() {
    return asking;
  }

  private boolean await(long millis) {
    try {
      return closed.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  @Override
  public synchronized void close() {
    terminal.out().flush();
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException _) {
      // Ctrl-C was pressed, and the hook is what waited for this.
    }
  }
}
