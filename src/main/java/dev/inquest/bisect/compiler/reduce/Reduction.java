package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.Attempt;
import dev.inquest.bisect.Judgement;
import dev.inquest.bisect.Trial;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Failure;
import dev.inquest.model.Probe.Verdict;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Reduces the input of a failing compilation. */
public final class Reduction {
  /**
   * So short an input is read at a glance, and is worth another round only if the last halved it.
   */
  private static final int SHORT_LINES = 30;

  private static final int HANG_SECONDS = 10;

  private interface Step {
    void take(Attempt attempt) throws IOException;
  }

  /** What the failure looks like to a script. */
  private record Sample(int status, double seconds, List<String> marks, String output) {}

  private final Prober prober;
  private final Toolchains toolchains;
  private final Answer answer;
  private final @Nullable Instant deadline;

  /** After {@code seconds}, the best so far is taken. */
  public Reduction(Prober prober, Toolchains toolchains, @Nullable Integer seconds) {
    this.prober = prober;
    this.toolchains = toolchains;
    answer = new Answer(prober.run(), Space.INPUT);
    deadline = seconds == null ? null : Instant.now().plusSeconds(seconds);
  }

  public static boolean canReduce(Compilation compilation, Toolchains toolchains) {
    return Reducer.suitedTo(compilation, toolchains).isPresent();
  }

  /** The first of {@code others} on which the input passes must pass on the result too. */
  public SearchResult run(Failing given, List<Toolchain> others) {
    prober.run().report("Reducing the input", -1);
    Optional<Reducer> reducer = Reducer.suitedTo(given.compilation(), toolchains);
    if (reducer.isEmpty()) {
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
            .filter(other ->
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
        shrink(best, reducer.get());
        return report(best, "Reduced", Outcome.FOUND);
      } catch (CancellationException _) {
        return report(best, "Stopped, having reduced", Outcome.STOPPED);
      }
    } catch (IOException e) {
      throw UserError.cannot("reduce " + failing.compilation().input().word(), e);
    }
  }

  private void shrink(Best best, Reducer reducer) {
    Sample sample = sample(best);
    if (reducer instanceof Reducer.LlvmReduce llvm && best.file.toString().endsWith(".ll")) {
      shrinkIr(best, llvm, sample);
    } else if (reducer instanceof Reducer.LlvmReduce) {
      repeat(best, () -> round(best, reducer, test(best, sample, best.good)));
    } else {
      round(best, reducer, test(best, sample, best.good));
    }
    if (!inTime()) {
      answer.say("The reducer's time ran out.");
    }
  }

  private void shrinkIr(Best best, Reducer.LlvmReduce reducer, Sample sample) {
    var shortcuts = new Shortcuts(best, toolchains);
    step(
        best,
        "cut away other functions, metadata and attributes",
        attempt -> shortcuts.first(sample.output(), attempt));
    if (best.size().lines() > 2 * SHORT_LINES) {
      // Taking code away seldom troubles the good version, so it is asked only about the result.
      round(best, reducer.coarser(), test(best, sample, null));
    }
    repeat(
        best,
        () -> {
          round(best, reducer, test(best, sample, best.good));
          step(best, "simplify " + best.size().text(), shortcuts::between);
        });
    step(best, "tidy " + best.size().text(), shortcuts::last);
  }

  private void repeat(Best best, Runnable round) {
    for (boolean worthwhile = true; worthwhile && inTime(); ) {
      Size before = best.size();
      round.run();
      Size after = best.size();
      worthwhile =
          after.lines() > SHORT_LINES
              ? after.bytes() < 0.95 * before.bytes()
              : 2 * after.lines() < before.lines();
    }
  }

  private void round(Best best, Reducer reducer, TestScript test) {
    if (test.status() == null && Host.CURRENT == Host.WINDOWS) {
      throw new UserError("An input that makes the compiler hang cannot be reduced on Windows");
    }
    step(
        best,
        reducer.name() + " on " + best.size().text(),
        attempt -> {
          long before = best.bytes();
          Exit exit =
              Round.run(
                  best,
                  reducer,
                  test,
                  deadline == null ? null : Duration.between(Instant.now(), deadline),
                  attempt);
          if (!exit.succeeded() && !exit.timedOut() && best.bytes() == before) {
            answer.say(reducer.name() + " gave up: " + exit.lastLine() + ".");
          }
        });
  }

  private void step(Best best, String point, Step step) {
    prober
        .run()
        .probe(
            Space.INPUT,
            point,
            attempt -> {
              try {
                step.take(attempt);
                return Judgement.of(
                    Judgement.Outcome.FAILED, "still fails at " + best.size().text());
              } catch (IOException e) {
                throw UserError.cannot("reduce " + best.file, e);
              }
            });
  }

  private Sample sample(Best best) {
    String point = "the whole input";
    Trial trial =
        prober
            .run()
            .probe(
                Space.INPUT,
                point,
                attempt -> {
                  Exit exit = prober.execution(best.failing.compilation()).run(attempt);
                  Judgement judgement = best.failing.symptom().judge(exit);
                  Failure failure = judgement.failure();
                  List<String> marks =
                      failure == null ? List.of() : Marks.of(failure, exit.output());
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
