package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.reduce.Reducer.Depth;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;

/** Reduces the input of a failing compilation. */
public final class Reduction {
  /** So short an input is read at a glance, and what is left to gain is not worth a whole round. */
  private static final int SHORT_LINES = 30;

  private static final int LONG_LINES = 300;

  private static final int HANG_SECONDS = 10;

  /** What the failure looks like to a script. */
  private record Sample(int status, double seconds, List<String> marks, String output) {}

  private final Prober prober;
  private final Toolchains toolchains;
  private final Answer answer;
  private final Deque<Reducer> reducers = new ArrayDeque<>();
  private final @Nullable Instant deadline;

  /** After {@code seconds}, the best so far is taken. */
  public Reduction(Prober prober, Toolchains toolchains, @Nullable Integer seconds) {
    this.prober = prober;
    this.toolchains = toolchains;
    answer = new Answer(prober.run(), Space.INPUT);
    deadline = seconds == null ? null : Instant.now().plusSeconds(seconds);
  }

  public static boolean canReduce(Compilation compilation, Toolchains toolchains) {
    return !Reducer.suitedTo(compilation, toolchains).isEmpty();
  }

  /** The first of {@code others} on which the input passes must pass on the result too. */
  public SearchResult run(Failing given, List<Toolchain> others) {
    prober.run().report("Reducing the input", -1);
    reducers.addAll(Reducer.suitedTo(given.compilation(), toolchains));
    if (reducers.isEmpty()) {
      return answer
          .say(
              "The input was not reduced. Install "
                  + Reducer.whatToInstall(given.compilation())
                  + ".")
          .end(Outcome.AMBIGUOUS);
    }
    if (!given.compilation().input().copied() || given.compilation().inputs().size() > 1) {
      return answer
          .say("The input was not reduced: it is in several files. Put it into one.")
          .end(Outcome.AMBIGUOUS);
    }
    Failing failing = Preparation.of(prober, toolchains, given);
    Toolchain good =
        others.stream()
            .filter(
                other ->
                    prober
                            .probe(
                                Space.INPUT,
                                "the whole input on " + other.name(),
                                failing.with(failing.compilation().on(other)))
                            .verdict()
                        == Verdict.GOOD)
            .findFirst()
            .orElse(null);
    try {
      var best = new Best(prober, failing, good);
      try {
        shrink(best);
        return report(best, "Reduced", Outcome.FOUND);
      } catch (CancellationException _) {
        return report(best, "Stopped, having reduced", Outcome.STOPPED);
      }
    } catch (IOException e) {
      throw UserError.cannot("reduce " + failing.compilation().input().word(), e);
    }
  }

  private void shrink(Best best) {
    Sample sample = sample(best);
    TestScript test = test(best, sample, best.good);
    if (!best.failing.compilation().compilesIr()) {
      round(best, test, Depth.WHOLE);
    } else if (best.file.toString().endsWith(".ll")) {
      shrinkIr(best, sample, test);
    } else {
      repeat(best, () -> round(best, test, Depth.WHOLE));
    }
    if (!inTime()) {
      answer.say("The reducer's time ran out.");
    }
  }

  private void shrinkIr(Best best, Sample sample, TestScript test) {
    var shortcuts = new Shortcuts(best, toolchains);
    step(
        best,
        "cut away other functions, metadata and attributes",
        attempt -> shortcuts.first(sample.output(), attempt));
    if (best.linesOfCode() > LONG_LINES) {
      // Taking code away seldom troubles the good version, so it is asked only about the result.
      round(best, test(best, sample, null), Depth.COARSE);
    }
    if (best.linesOfCode() > 2 * SHORT_LINES) {
      round(best, test, Depth.QUICK);
      step(
          best,
          "simplify and tidy " + best.size().text(),
          attempt -> {
            shortcuts.between(attempt);
            shortcuts.last(attempt);
          });
      if (best.linesOfCode() <= SHORT_LINES) {
        return;
      }
    }
    repeat(
        best,
        () -> {
          round(best, test, Depth.WHOLE);
          step(best, "simplify " + best.size().text(), shortcuts::between);
        });
    // Operands that became constants leave instructions that nothing needs.
    round(best, test, Depth.COARSE);
    step(best, "tidy " + best.size().text(), shortcuts::last);
  }

  private void repeat(Best best, Runnable round) {
    for (boolean worthwhile = true; worthwhile && inTime(); ) {
      long bytes = best.bytes();

      round.run();
      worthwhile = best.linesOfCode() > SHORT_LINES && best.bytes() < 0.95 * bytes;
    }
  }

  /** A reducer that gives up makes way for the next. */
  private void round(Best best, TestScript test, Depth depth) {
    if (test.status() == null && Host.CURRENT == Host.WINDOWS) {
      throw new UserError("An input that makes the compiler hang cannot be reduced on Windows");
    }
    while (!reducers.isEmpty() && inTime()) {
      Reducer reducer = reducers.getFirst();
      ProbeResult trial =
          probe(
              best,
              reducer.name() + depth.words + " on " + best.size().text(),
              attempt -> {
                Duration limit =
                    deadline == null ? null : Duration.between(Instant.now(), deadline);
                Exit exit = Round.run(best, reducer, depth, test, limit, attempt);
                String why =
                    exit.crash(Host.CURRENT) == null ? " gave up: " + exit.lastLine() : " crashed";
                return exit.succeeded() || exit.timedOut()
                    ? stillFails(best)
                    : Judgement.of(Judgement.Outcome.UNTESTABLE, reducer.name() + why);
              });
      if (trial.verdict() == Verdict.BAD) {
        return;
      }
      reducers.removeFirst();
      if (reducers.isEmpty()) {
        answer.say(trial.judgement().reason() + ", so the result could be smaller.");
      }
    }
  }

  private void step(Best best, String point, FailableConsumer<RunningProbe, IOException> step) {
    probe(
        best,
        point,
        attempt -> {
          step.accept(attempt);
          return stillFails(best);
        });
  }

  private ProbeResult probe(
      Best best, String point, FailableFunction<RunningProbe, Judgement, IOException> work) {
    return prober
        .run()
        .probe(
            Space.INPUT,
            point,
            attempt -> {
              try {
                return work.apply(attempt);
              } catch (IOException e) {
                throw UserError.cannot("reduce " + best.file, e);
              }
            });
  }

  private static Judgement stillFails(Best best) {
    return Judgement.of(Judgement.Outcome.FAILED, "still fails at " + best.size().text());
  }

  private Sample sample(Best best) {
    String point = "the whole input";
    ProbeResult trial =
        prober
            .run()
            .probe(
                Space.INPUT,
                point,
                attempt -> {
                  Execution.Result result =
                      prober.judge(best.failing, execution -> execution, attempt);
                  Exit exit = result.exit();
                  Judgement judgement = result.judgement();
                  Failure failure = judgement.failure();
                  List<String> marks =
                      failure == null || exit.timedOut()
                          ? List.of()
                          : Marks.of(failure, exit.output());
                  String start =
                      exit.output().substring(0, Math.min(exit.output().length(), 20_000));
                  prober
                      .run()
                      .remember(
                          point,
                          new Sample(
                              exit.status(), exit.timedOut() ? -1 : exit.seconds(), marks, start));
                  return judgement;
                });
    if (trial.verdict() != Verdict.BAD) {
      prober.run().undo(trial);
      throw new UserError(
          "The input no longer fails in the same way ("
              + trial.judgement().reason()
              + "), so it fails only sometimes");
    }
    return prober.run().recall(point, Sample.class).orElseThrow();
  }

  private TestScript test(Best best, Sample sample, @Nullable Toolchain good) {
    Compilation bad = Execution.quiet(best.failing.compilation());
    if (bad.compiler().readsIr()
        && bad.options().stream()
            .noneMatch(option -> option.name().matches("-o|-disable-output"))) {
      bad = bad.plus("-o", "-");
    }
    boolean hangs = sample.seconds() < 0;
    int seconds =
        hangs
            ? (int) Math.min(HANG_SECONDS, prober.timeLimit().toSeconds())
            : (int) Math.max(3, 10 * sample.seconds());
    return new TestScript(
        withoutInput(bad),
        hangs ? null : sample.status(),
        sample.marks(),
        good == null ? null : withoutInput(bad.on(good)),
        seconds,
        bad.input().word());
  }

  private static List<String> withoutInput(Compilation compilation) {
    List<String> words = compilation.invocation().words();
    return words.subList(0, words.size() - 1);
  }

  private boolean inTime() {
    return deadline == null || Instant.now().isBefore(deadline);
  }

  private SearchResult report(Best best, String verb, Outcome outcome) {
    answer.say(verb + " from " + best.first().text() + " to " + best.size().text() + ".");
    String fails = "It fails on " + best.failing.compilation().toolchain().name();
    answer.say(
        best.good == null
            ? fails + "; no installed version is known to pass."
            : fails + " and passes on " + best.good.name() + ".");
    return answer.reduced(best.file).command(best.failing.compilation()).end(outcome);
  }
}
