package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.Transcript;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.command.CommandLines;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.CappedText;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One probe of a compilation, on copies of its inputs. */
public final class Execution {
  /** The name to give an output that is to be {@link #keeping kept}. */
  public static final String OUTPUT = "inquest-output";

  /**
   * With {@code --emit=obj} rustc would use one codegen unit and no ThinLTO, and fail otherwise. A
   * linker that succeeds is better than a missing one, whose error makes rustc keep its delayed
   * bugs to itself.
   */
  private static final String NO_LINKER =
      Host.CURRENT == Host.WINDOWS ? "inquest-no-linker" : "true";

  /** {@code exit} is the compiler's, from its last run. */
  public record Result(Judgement judgement, Exit exit) {}

  /** An oracle that has more to run than the compiler, such as the program that it built. */
  public interface Director extends Oracle {
    Result direct(Execution execution, int repeats, RunningProbe running);
  }

  private final Prober prober;
  private final Compilation compilation;
  private boolean symbolized;
  private boolean skipsNeedlessSymbolizer;
  private boolean stoppable = true;
  private @Nullable Path destination;
  private Predicate<String> lineFilter = _ -> false;
  private final CappedText afterAbort = new CappedText(1 << 20);
  private Exit last = new Exit(0, false, "", false, 0);

  Execution(Prober prober, Compilation compilation) {
    this.prober = prober;
    this.compilation = compilation;
  }

  /** Turns off clang's crash reproducer, which doubles the time of a crash. */
  public static Compilation quiet(Compilation compilation) {
    return compilation.isClangDriver() ? compilation.plus("-fno-crash-diagnostics") : compilation;
  }

  /** The command with Inquest's own options added. None changes what is compiled. */
  static Compilation asRun(Compilation line) {
    return line.wouldRunRustsLinker() && !line.staging().links()
        ? line.plus("-Clinker=" + NO_LINKER)
        : quiet(line);
  }

  public Compilation compilation() {
    return compilation;
  }

  /**
   * Names the frames of a crash, and takes the stack of a hang. That is slow, and needed only to
   * compare different builds.
   */
  public Execution symbolized() {
    symbolized = true;
    return this;
  }

  /**
   * As {@link #symbolized}, but skips llvm-symbolizer for a stripped compiler, where it would only
   * demangle. It takes as long as a small crash itself, but its output is better for a report.
   */
  public Execution named() {
    skipsNeedlessSymbolizer = true;
    return symbolized();
  }

  /** Moves {@link #OUTPUT}, if it gets written, to a file. */
  public Execution keeping(@Nullable Path file) {
    destination = file;
    return this;
  }

  /** Passes each line of output to {@code lines}, which returns true to hide it from the oracle. */
  public Execution heardBy(Predicate<String> lines) {
    lineFilter = lines;
    return this;
  }

  /** Runs to its end even if the run has been stopped. */
  public Execution despiteStop() {
    stoppable = false;
    return this;
  }

  /** Runs it once, and leaves the judging to the caller. */
  public Exit run(RunningProbe running) {
    return judge(_ -> Judgement.of(Judgement.Outcome.UNTESTABLE), 1, running).exit();
  }

  public Result judge(Oracle oracle, int repeats, RunningProbe running) {
    return oracle instanceof Director director
        ? director.direct(this, repeats, running)
        : judge(compilation, _ -> List.of(), oracle, repeats, running);
  }

  /** Runs {@code line} in this one's place, and then further steps in the same folder. */
  public Result judge(
      Compilation line,
      Function<Scratch, List<Probe.Step>> further,
      Oracle oracle,
      int repeats,
      RunningProbe running) {
    try (Scratch scratch = prober.scratch()) {
      for (Source file : line.copied()) {
        scratch.copy(Path.of(file.path()), file.word());
      }
      var steps = new ArrayList<Probe.Step>();
      for (Compilation first : line.setup()) {
        steps.add(new Probe.Step("preparing", _ -> compile(first, scratch, running)));
      }
      steps.add(new Probe.Step("compiling", _ -> compile(line, scratch, running)));
      steps.addAll(further.apply(scratch));
      Judgement judgement = new Probe(steps, oracle, repeats).run(running);
      Path output = scratch.folder().resolve(OUTPUT);
      if (destination != null
          && last.succeeded()
          && Files.isRegularFile(output, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(output, destination, StandardCopyOption.REPLACE_EXISTING);
      }
      return new Result(withStackOfHang(judgement), last);
    } catch (IOException e) {
      throw UserError.cannot("run a probe in " + prober.run().folder(), e);
    }
  }

  private Exit compile(Compilation line, Scratch scratch, RunningProbe running) {
    Compilation quiet = asRun(line);
    last = launch(quiet, scratch, running);
    if (last.output().contains("linker `" + NO_LINKER + "` not found")) {
      last = new Exit(0, false, "", false, last.seconds());
    } else if (line.isClangDriver() && crashedWithoutStack(last)) {
      // After a stack overflow, clang prints its stack only when cc1 is a process of its own.
      Exit apart = launch(quiet.plus("-fno-integrated-cc1"), scratch, running);
      last = Exits.failures(apart).isEmpty() ? last : apart;
    }
    if (skipsNeedlessSymbolizer && line.toolchain().isStripped() && needsSymbolizer(last)) {
      skipsNeedlessSymbolizer = false;
      return compile(line, scratch, running);
    }
    prober.ended(last);
    return last;
  }

  /**
   * True if the crash names neither a pass nor the blamed function. Only the symbolizer prints the
   * module offset by which such a frame can be compared between runs.
   */
  private static boolean needsSymbolizer(Exit exit) {
    return exit.output().contains("Stack dump without symbol names")
        && Exits.failures(exit).stream()
            .anyMatch(
                crash ->
                    crash.pass() == null
                        && Optional.ofNullable(crash.blamedFrame()).map(Frame::function).isEmpty());
  }

  private static boolean crashedWithoutStack(Exit exit) {
    return exit.crash(Host.CURRENT) != null && !exit.output().contains("Stack dump:");
  }

  private Exit launch(Compilation line, Scratch scratch, RunningProbe running) {
    Invocation command = line.invocation();
    running.note("$ " + CommandLines.display(command));
    // Pass lists and IR dumps name passes and quote code, so they must not be read as a failure.
    var transcript =
        new Transcript(
            text -> {
              boolean kept = !lineFilter.test(text) && !text.startsWith("BISECT: ");
              if (kept) {
                running.note(text.replace(" -C linker=" + NO_LINKER, ""));
              }
              return kept;
            });
    Launch launch =
        scratch
            .confine(
                Processes.command(command.words()),
                line,
                symbolized && !(skipsNeedlessSymbolizer && line.toolchain().isStripped()))
            .stdoutTo(scratch.fresh("inquest-stdout"))
            .timeLimit(prober.timeLimit())
            .outputLimit(1 << 10)
            .onOutput(transcript);
    if (symbolized) {
      launch.abortAtTimeLimit(afterAbort::append);
    }
    Exit exit = transcript.of(launch.run(stoppable ? running : Progress.NONE));
    if (afterAbort.length() > 0) {
      running.note(afterAbort.toString());
    }
    return exit;
  }

  /** LLVM and GCC answer SIGABRT as they do any crash: with the pass and the stack. */
  private Judgement withStackOfHang(Judgement judgement) {
    Failure hang = judgement.failure();
    if (hang == null || hang.kind() != Failure.Kind.HANG) {
      return judgement;
    }
    return Exits.failuresIn(afterAbort.toString()).stream()
        .findFirst()
        .map(dump -> Exits.asHang(dump, hang))
        .map(named -> Oracle.found(judgement.outcome(), named))
        .orElse(judgement);
  }
}
