package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.reduce.ExternalReducer.Depth;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.command.Purpose;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Reduced;
import dev.inquest.model.search.Reduced.Ending;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.Exit;
import dev.inquest.platform.UserError;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Grammar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.commons.lang3.function.FailableFunction;

/** Reduces the input of a failing compilation: source with our own reducer, IR with llvm-reduce. */
public final class Reduction {
  /** IR of at most this many lines is not worth another full round of llvm-reduce. */
  private static final int SHORT_LINES = 30;

  /** IR of more lines first gets a round that only deletes code. */
  private static final int LONG_LINES = 300;

  /** Another round follows only if the last left less than this share of the bytes. */
  private static final double WORTH_REPEATING = 0.95;

  private static final String TESTS = "tests of the reduction";

  private final Prober prober;
  private final Toolchains toolchains;
  private final Plan.Limits limits;
  private final ResultBuilder answer;
  private final Deque<ExternalReducer> tools = new ArrayDeque<>();

  public Reduction(Prober prober, Toolchains toolchains, Plan.Limits limits) {
    this.prober = prober;
    this.toolchains = toolchains;
    this.limits = limits;
    answer = new ResultBuilder(prober.run(), Space.INPUT);
  }

  /** False for IR when there is no llvm-reduce: the source is then the better thing to reduce. */
  public static boolean canReduce(Compilation compilation, Toolchains toolchains) {
    return !compilation.compilesIr() || !ExternalReducer.forIr(compilation, toolchains).isEmpty();
  }

  /** The first of {@code others} on which the input passes must pass on the result too. */
  public SearchResult run(Failing given, List<Toolchain> others) {
    prober.run().report("Reducing the input", -1);
    Compilation compilation = given.compilation();
    if (compilation.inputs().size() != 1 || compilation.compiler() == Compiler.LLD) {
      return answer.remark(Remark.Kind.NOT_ONE_INPUT).end(Outcome.AMBIGUOUS);
    }
    try {
      OneFile.Made made = new OneFile(prober, given).make(toolchains);
      made.read()
          .forEach(file -> answer.artifact(Artifact.Role.READ_OUTSIDE, "Read by the input", file));
      if (!made.failing().compilation().input().copied()) {
        return answer.remark(Remark.Kind.NEEDS_ITS_FILES).end(Outcome.AMBIGUOUS);
      }
      ProbeResult whole = prober.probe(Space.INPUT, "the whole input", made.failing());
      if (!whole.isBad()) {
        prober.run().undo(whole);
        throw new UserError(
            "The input no longer fails in the same way ("
                + whole.judgement().reason()
                + "), so it fails only sometimes");
      }
      return reduce(
          new BestSoFar(
              Criterion.of(prober, made.failing(), whole, others), limits.reducerSeconds()));
    } catch (IOException e) {
      throw UserError.cannot("reduce " + compilation.input().word(), e);
    }
  }

  private SearchResult reduce(BestSoFar best) throws IOException {
    Criterion criterion = best.criterion;
    Compilation whole = criterion.failing().compilation();
    String before = Files.readString(Path.of(whole.input().path()), ISO_8859_1);
    var remarks = new ArrayList<Conclusion>();
    Ending ending;
    try {
      if (whole.compilesIr()) {
        reduceIr(best, remarks);
      } else {
        reduceSource(best, remarks);
      }
      ending = isSmaller(best.text(), before, whole) ? Ending.FINISHED : Ending.NEEDS_ALL;
    } catch (BestSoFar.OutOfTime _) {
      ending = Ending.OUT_OF_TIME;
    } catch (CancellationException _) {
      ending = Ending.STOPPED;
    }
    int tests = prober.run().recall(TESTS, Integer.class).orElse(0) + best.tests();
    prober.run().remember(TESTS, tests);
    Toolchain other = criterion.other();
    answer.add(
        new Reduced(
            best.first(),
            best.size(),
            ending,
            whole.toolchain().name(),
            criterion.validity(),
            other == null ? null : other.name(),
            tests));
    remarks.forEach(answer::add);
    return answer
        .reduced(best.file)
        .command(ending == Ending.STOPPED ? onResult(whole, best) : command(best))
        .end(ending == Ending.STOPPED ? Outcome.STOPPED : Outcome.FOUND);
  }

  /** Compares token counts, so that comments, layout and names do not count. */
  private static boolean isSmaller(String text, String before, Compilation compilation) {
    Grammar grammar = SourceReduction.grammar(compilation);
    return !text.equals(before) && Code.of(text, grammar).size() != Code.of(before, grammar).size();
  }

  /**
   * The command for the result: without the input's -I, -D and extra files, if it fails without.
   */
  private Compilation command(BestSoFar best) {
    Compilation whole = best.criterion.failing().compilation();
    Compilation alone =
        whole
            .without(
                option ->
                    option.purpose() == Purpose.PATHS
                        || (option.name().matches("-imacros|-[DU].*")
                            && whole.compiler().compilesC()))
            .with(
                whole.staging().setup().isEmpty()
                    ? whole.staging().withFiles(List.of())
                    : whole.staging());
    for (Compilation line : List.of(onResult(alone, best), onResult(whole, best))) {
      String point =
          "the result of "
              + best.size().text()
              + (line.equals(onResult(whole, best)) ? "" : ", alone");
      Criterion there = best.criterion.with(line);
      if (probe(
              best,
              point,
              running ->
                  there.test(best.text(), running).holds()
                      ? stillFails(best)
                      : Judgement.of(
                          Judgement.Outcome.UNTESTABLE, "no longer fails, or is not valid"))
          .isBad()) {
        return line;
      }
    }
    // It fails only under the input's own name.
    return whole.withInput(new Source(whole.input().word(), best.file.toString()));
  }

  private static Compilation onResult(Compilation line, BestSoFar best) {
    return line.withInput(Source.of(best.file));
  }

  private void reduceSource(BestSoFar best, List<Conclusion> remarks) {
    withBuiltInReducer(best);
    if (Boolean.TRUE.equals(limits.cvise())) {
      ExternalReducer.cvise(best.criterion.failing().compilation())
          .ifPresentOrElse(
              tools::add,
              () -> remarks.add(Remark.of(Remark.Kind.INSTALL_REDUCER, "C-Vise", "cvise")));
      round(best, Depth.WHOLE, remarks);
    }
  }

  private void withBuiltInReducer(BestSoFar best) {
    probe(
        best,
        "reduce " + best.criterion.failing().compilation().input().word(),
        running -> {
          new SourceReduction(best, toolchains, running).run();
          return stillFails(best);
        });
  }

  /** Without an llvm-reduce that takes it, IR is reduced as any other text. */
  private void reduceIr(BestSoFar best, List<Conclusion> remarks) {
    Compilation compilation = best.criterion.failing().compilation();
    tools.addAll(ExternalReducer.forIr(compilation, toolchains));
    if (tools.isEmpty()) {
      int llvm = compilation.toolchain().llvm();
      remarks.add(Remark.of(Remark.Kind.INSTALL_REDUCER, "llvm-reduce", "llvm-" + llvm));
    }
    if (!best.file.toString().endsWith(".ll")) {
      repeat(best, () -> round(best, Depth.WHOLE, remarks));
    } else {
      var steps = new IrSteps(best, toolchains);
      step(best, "cut away other functions, metadata and attributes", steps::first);
      reduceTextualIr(best, steps, remarks);
    }
    if (tools.isEmpty() && !best.file.toString().endsWith(".bc")) {
      withBuiltInReducer(best);
    }
  }

  private void reduceTextualIr(BestSoFar best, IrSteps steps, List<Conclusion> remarks) {
    if (best.linesOfCode() > LONG_LINES) {
      round(best, Depth.COARSE, remarks);
    }
    if (best.linesOfCode() > 2 * SHORT_LINES) {
      round(best, Depth.QUICK, remarks);
      step(
          best,
          "simplify and tidy " + best.size().text(),
          running -> {
            steps.between(running);
            steps.last(running);
          });
      if (best.linesOfCode() <= SHORT_LINES) {
        return;
      }
    }
    repeat(
        best,
        () -> {
          round(best, Depth.WHOLE, remarks);
          step(best, "simplify " + best.size().text(), steps::between);
        });
    // Operands that became constants leave instructions that nothing needs.
    round(best, Depth.COARSE, remarks);
    step(best, "tidy " + best.size().text(), steps::last);
  }

  private static void repeat(BestSoFar best, Runnable round) {
    for (boolean worthwhile = true; worthwhile; ) {
      long bytes = best.size().bytes();
      round.run();
      worthwhile =
          best.linesOfCode() > SHORT_LINES && best.size().bytes() < WORTH_REPEATING * bytes;
    }
  }

  /** If a tool crashes or refuses the input, the next one is tried. */
  private void round(BestSoFar best, Depth depth, List<Conclusion> remarks) {
    while (!tools.isEmpty()) {
      ExternalReducer tool = tools.getFirst();
      ProbeResult probe =
          probe(
              best,
              tool.name() + depth.words + " on " + best.size().text(),
              running -> {
                prober.run().report("Running " + tool.name() + " on " + best.size().text(), -1);
                Exit exit =
                    best.quickly(
                        () -> new ExternalReducerRun(best, running).run(tool, depth), running);
                return exit.succeeded()
                    ? stillFails(best)
                    : Judgement.of(Judgement.Outcome.UNTESTABLE, tool.whyGaveUp(exit));
              });
      if (probe.isBad()) {
        return;
      }
      tools.removeFirst();
      if (tools.isEmpty()) {
        remarks.add(
            Remark.of(Remark.Kind.REDUCER_GAVE_UP, tool.name(), probe.judgement().detail()));
      }
    }
  }

  private void step(
      BestSoFar best, String point, FailableConsumer<RunningProbe, IOException> step) {
    probe(
        best,
        point,
        running ->
            best.quickly(
                () -> {
                  step.accept(running);
                  return stillFails(best);
                },
                running));
  }

  private ProbeResult probe(
      BestSoFar best, String point, FailableFunction<RunningProbe, Judgement, IOException> work) {
    return prober
        .run()
        .probe(
            Space.INPUT,
            point,
            running -> {
              try {
                return work.apply(running);
              } catch (IOException e) {
                throw UserError.cannot("reduce " + best.file, e);
              }
            });
  }

  private static Judgement stillFails(BestSoFar best) {
    return Judgement.of(Judgement.Outcome.FAILED, best.size().text());
  }
}
