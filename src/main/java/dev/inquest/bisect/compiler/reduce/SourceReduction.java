package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.command.Option;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Plurals;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.reduce.Reducer;
import dev.inquest.reduce.Tester;
import dev.inquest.reduce.syntax.Grammar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs our own reducer. Most of its tests use the quickest command that still shows the failure;
 * what becomes the best so far has been tested with the real one.
 */
final class SourceReduction implements Tester, Reducer.Listener {
  /** A result under the quick command is checked again whenever it has shrunk to this share. */
  private static final double CHECKED_SHARE = 0.5;

  private static final int QUICK_REPEATS = 2;

  private static final Duration FORMATTING = Duration.ofSeconds(20);
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(15);

  /** A text that passed the quick test has failed the real one. */
  private static final class Drifted extends RuntimeException {}

  private final BestSoFar best;
  private final Toolchains toolchains;
  private final RunningProbe running;
  private final Prober prober;
  private final Compilation real;
  private final CandidateTimeout timeout = new CandidateTimeout();
  private Criterion criterion;
  private Compilation quick;
  private volatile Reducer.Step step = Reducer.Step.UNREACHED;
  private volatile int reportedTokens = Integer.MAX_VALUE;
  private int tokens;
  private long lastReport = System.nanoTime();

  SourceReduction(BestSoFar best, Toolchains toolchains, RunningProbe running) {
    this.best = best;
    this.toolchains = toolchains;
    this.running = running;
    criterion = best.criterion;
    prober = criterion.prober();
    real = criterion.failing().compilation();
    quick = real;
  }

  static Grammar grammar(Compilation compilation) {
    Grammar grammar =
        compilation.compiler().isRust() ? Grammar.RUST : Grammar.of(compilation.input().word());
    boolean cpp =
        ForeignPaths.fileName(compilation.toolchain().program()).contains("++")
            || compilation.flags().stream()
                .anyMatch(flag -> flag.matches("(?:-x|-std=)?(?:c|gnu)\\+\\+.*|[-/]TP"));
    return grammar == Grammar.C && cpp ? Grammar.CPP : grammar;
  }

  void run() {
    try {
      chooseQuickTest();
      reduce();
    } catch (Drifted _) {
      criterion = best.criterion;
      quick = real;
      best.workOn(best.text());
      reduce();
    } catch (CancellationException | BestSoFar.OutOfTime end) {
      String latest = best.working();
      if (latest.length() < best.text().length()
          // A stop must not wait for a hang.
          && (end instanceof BestSoFar.OutOfTime || !criterion.failing().hangs())
          && passesRealTest(latest, Execution::despiteStop)) {
        best.take(latest);
      }
      throw end;
    }
  }

  private void reduce() {
    String name = ForeignPaths.fileName(real.input().word());
    String result = Reducer.reduce(best.working(), grammar(real), name, this, prober.jobs(), this);
    keep(result);
  }

  private void keep(String text) {
    if (isQuick() && !passesRealTest(text, execution -> execution)) {
      throw new Drifted();
    }
    best.take(text);
  }

  private boolean isQuick() {
    return !quick.equals(real) || !criterion.equals(best.criterion);
  }

  private boolean passesRealTest(String text, UnaryOperator<Execution> how) {
    return best.criterion.test(text, real, how, running).holds();
  }

  /** Stops at the earliest stage that shows the failure, and spares the compiler its backtrace. */
  private void chooseQuickTest() {
    Failing failing = criterion.failing();
    if (failing.repeats() > QUICK_REPEATS) {
      // To miss a flaky failure only loses a candidate.
      criterion = criterion.with(prober, new Failing(real, failing.oracle(), QUICK_REPEATS));
    }
    if (failing.oracle() instanceof Execution.Director) {
      // Such an oracle has a reference build of its own, which must be valid.
      criterion = criterion.alone();
    }
    criterion = criterion.withShortLimit(best.working(), running).orElse(criterion);
    if (failing.failure().isEmpty() || failing.hangs() || real.compilesIr()) {
      return;
    }
    if (real.compiler() == Compiler.RUSTC) {
      prefer(real.withVariable("RUST_BACKTRACE", "0"));
      prefer(quick.without(option -> option.name().startsWith("--emit")).plus("--emit=metadata"));
    } else if (real.compiler().compilesC()) {
      prefer(real.withoutOutput().plus(real.isClangCl() ? "-Zs" : "-fsyntax-only"));
    }
  }

  /** Makes this the quick command, if it shows the failure. */
  private void prefer(Compilation line) {
    Answer answer = criterion.alone().test(best.working(), line, execution -> execution, running);
    quick = answer.holds() ? line : quick;
    // After a stack overflow, the engine would run clang's driver twice to get a stack.
    if (answer.holds() && quick.isClangDriver() && answer.output().contains(" -cc1 ")) {
      quick = quick.plus("-fno-integrated-cc1");
    }
  }

  @Override
  public Answer test(String text) {
    best.countTest(running);
    reportIfQuiet();
    if (reportedTokens == Integer.MAX_VALUE) {
      // Nothing is accepted yet, and to miss a flaky failure now would end the reduction.
      return best.criterion.test(text, quick, execution -> execution, running);
    }
    return timeout.test(text, () -> criterion.test(text, quick, execution -> execution, running));
  }

  @Override
  public Optional<String> expand(String text) {
    // The other sources of a program stand among the flags, and -E -o takes only one.
    Compilation alone = real.withoutOutput().without(option -> option.role() == Option.Role.INPUT);
    Compilation line =
        real.isClangCl()
            ? alone.plus("-P", "-Fi" + Execution.OUTPUT)
            : alone.plus("-E", "-P", "-o", Execution.OUTPUT);
    try (Scratch scratch = prober.scratch()) {
      Path expanded = scratch.folder().resolve("expanded");
      prober
          .execution(line.withInput(criterion.write(text, scratch)))
          .keeping(expanded)
          .run(running);
      return Files.exists(expanded)
          ? Optional.of(Files.readString(expanded, ISO_8859_1))
          : Optional.empty();
    } catch (IOException e) {
      throw UserError.cannot("preprocess " + real.input().word(), e);
    }
  }

  @Override
  public Optional<String> format(String text) {
    boolean rust = real.compiler().isRust();
    Optional<Path> formatter = formatter(rust ? "rustfmt" : "clang-format");
    if (formatter.isEmpty()) {
      return Optional.empty();
    }
    // Through standard input: given a file, rustfmt would also rewrite the modules that it names.
    List<String> words =
        List.of(formatter.get().toString(), rust ? "--edition=2018" : "--style=LLVM");
    try (Scratch scratch = prober.scratch()) {
      Path formatted = scratch.folder().resolve("formatted");
      Launch launch =
          scratch
              .confine(Processes.command(words), real, false)
              .input(new String(text.getBytes(ISO_8859_1), UTF_8))
              .with("RUSTUP_AUTO_INSTALL", "0")
              .stdoutTo(formatted)
              .timeLimit(FORMATTING);
      return running.run(launch).succeeded()
          ? Optional.of(Files.readString(formatted, ISO_8859_1))
          : Optional.empty();
    } catch (IOException e) {
      throw UserError.cannot("format " + best.file, e);
    }
  }

  /** The compiler's own, or else any version: Debian has only names such as clang-format-19. */
  private Optional<Path> formatter(String name) {
    Compiler family = real.compiler().isRust() ? Compiler.RUSTC : Compiler.CLANG;
    return Stream.concat(Stream.of(real.toolchain()), toolchains.of(family).reversed().stream())
        .flatMap(
            version ->
                Processes.find(Path.of(version.program()).resolveSibling(name).toString())
                    .or(() -> toolchains.tool(version, name))
                    .stream())
        .findFirst()
        .or(() -> Processes.find(name));
  }

  @Override
  public void step(Reducer.Step next) {
    step = next;
    running.report(StringUtils.uncapitalize(next.words), -1);
  }

  @Override
  public void accepted(String text, int size) {
    String before = best.working();
    if (text.length() > 2 * before.length() && before.length() < best.text().length()) {
      // The text was just preprocessed, and will not be that small again for a while.
      keep(before);
    }
    best.workOn(text);
    if (text.length() < best.text().length() * (isQuick() ? CHECKED_SHARE : 1)) {
      keep(text);
    }
    report(size);
  }

  /** Only large changes get a line; one for every edit would bury the rest. */
  private synchronized void report(int size) {
    tokens = size;
    if (size < reportedTokens * 0.75 || size / 2 > reportedTokens) {
      reportedTokens = size;
      report("");
    }
  }

  /** Shows that tests still run when none has been accepted for a while. */
  private synchronized void reportIfQuiet() {
    if (tokens > 0 && System.nanoTime() - lastReport > REPORT_NANOS) {
      report(" after " + Plurals.count(best.tests(), "test"));
    }
  }

  private void report(String suffix) {
    lastReport = System.nanoTime();
    prober.run().report(step.words + ": " + Plurals.count(tokens, "token") + suffix, -1);
  }
}
