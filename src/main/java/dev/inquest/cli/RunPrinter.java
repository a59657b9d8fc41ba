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
 * Shows a run's progress on standard error, prompts for manual verdicts, and turns Ctrl-C into a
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
    printer.line("If this is interrupted, resume with:  inquest bisect resume " + run.id());
    run.listen(printer::onEvent);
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

  private void onEvent(RunEvent event) {
    switch (event) {
      case RunEvent.Activity(String text, double fraction) -> activity(text, fraction);
      case RunEvent.Finished(ProbeResult probe) ->
          line(
              "  %-4s  %s  %7s  %s"
                  .formatted(
                      probe.verdict().word(),
                      probe.label(),
                      Durations.brief(probe.seconds()),
                      probe.judgement().reason()));
      case RunEvent.Asking(ProbeStatus probe, String question) -> ask(probe, question);
      default -> {}
    }
  }

  /** Progress with a percentage goes on the status line; any other gets a line of its own. */
  private synchronized void activity(String text, double fraction) {
    if (fraction >= 0 && terminal.interactive()) {
      status = text + " " + (int) (fraction * 100) + "%";
    } else if (!text.equals(activity)) {
      activity = text;
      line(text);
    }
  }

  /** Sets the status line, which is shown only on a terminal. */
  synchronized void status(String text) {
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

  private void ask(ProbeStatus probe, String question) {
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
            run.overrule(probe.space(), probe.point(), verdict);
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
    // A probe that is blocked on a prompt cannot be stopped, so do not wait for it.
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
