package dev.inquest.bisect.compiler;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.local.Staging;
import dev.inquest.bisect.compiler.passes.PassResult;
import dev.inquest.bisect.compiler.passes.PassSearch;
import dev.inquest.bisect.compiler.passes.WrongCodeSearch;
import dev.inquest.bisect.compiler.probing.DebuggerStacks;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.reduce.Reduction;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.versions.Releases;
import dev.inquest.bisect.compiler.versions.ToolchainSearch;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.bisect.compiler.wrongcode.WrongCode;
import dev.inquest.bisect.compiler.wrongcode.WrongCodeBaseline;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the searches of a {@link Plan}, each on what the one before it left. Versions come first, on
 * the untouched input: a reduced one can fail where the original does not.
 */
public final class Investigation {
  /**
   * How the compiler failed here.
   *
   * @param output holds what it printed, with its frames named
   * @param failure for a hang or a silent crash, this has a stack that the output lacks
   */
  public record Seen(Toolchain toolchain, @Nullable String target, Path output, Failure failure) {}

  /** Called on the investigation's thread as each step ends. */
  public interface Listener {
    default void reproduced(Seen seen) {}

    void ended(SearchResult result);
  }

  private final Run run;
  private final Plan plan;
  private final Prober prober;
  private final Toolchains toolchains;
  private final ToolchainSearch versions;
  private final DebuggerStacks stacks;
  private final Listener listener;
  private final List<SearchResult> results = new ArrayList<>();
  private final List<Conclusion> remarks = new ArrayList<>();
  private List<VersionOutcome> table = List.of();
  private List<String> outside = List.of();
  private @Nullable Artifact version;
  private Space step;

  public Investigation(Run run, Toolchains toolchains, SymbolCache symbols, Listener listener) {
    this.run = run;
    this.toolchains = toolchains;
    this.listener = listener;
    Plan given = run.plan(Plan.class);
    prober = Prober.of(run, given.limits().jobs(), given.limits().probeSeconds());
    plan = given.with(onCopies(given.compilation()));
    versions = new ToolchainSearch(prober, toolchains);
    stacks = new DebuggerStacks(prober, symbols);
    step = plan.steps().isEmpty() ? Space.TOOLCHAINS : plan.steps().getFirst();
  }

  /** A result for each step that was reached. When the run is stopped, the last one says so. */
  public List<SearchResult> search() {
    try {
      // Any result may quote the compiler, which quotes what the input includes.
      switch (start()) {
        case BaselineResult.Fails fails -> {
          outside = OutsideFiles.of(prober, fails.failing().compilation());
          steps(fails);
        }
        case BaselineResult.Ends ends -> {
          outside = OutsideFiles.of(prober, ends.compilation());
          if (ends.seen() != null) {
            announce(ends.seen());
          }
          var answer =
              new ResultBuilder(run, step).probes(ends.probes()).command(ends.compilation());
          ends.conclusions().forEach(answer::add);
          end(answer.end(ends.outcome()));
        }
      }
    } catch (CancellationException _) {
      end(new ResultBuilder(run, step).end(Outcome.STOPPED));
    }
    return List.copyOf(results);
  }

  private BaselineResult start() {
    return plan.run() == null
        ? new Baseline(prober, versions, plan).establish()
        : new WrongCodeBaseline(prober, versions, toolchains, plan.compilation(), plan.run())
            .establish(plan.steps().contains(Space.TOOLCHAINS));
  }

  private void steps(BaselineResult.Fails fails) {
    VersionOutcome row = fails.row();
    Failing failing = fails.failing();
    announce(row);
    remarks.addAll(fails.remarks());
    if (plan.steps().isEmpty()) {

      end(
          new ResultBuilder(run, step)
              .probes(List.of(row.probe()))
              .add(row.tried())
              .command(failing.compilation())
              .end(Outcome.FOUND));
    }
    if (begin(Space.TOOLCHAINS)) {
      table = versions.table(row, fails.versions());
      end(
          Releases.answer(run, table, plan.reportedVersion())
              .command(failing.compilation())
              .end(Outcome.FOUND));
    }
    if (begin(Space.FLAGS)) {
      Toolchain good =
          table.isEmpty()
              ? null
              : likelyGoodVersions(row.toolchain()).stream().findFirst().orElse(null);
      FlagSearch.Found found = new FlagSearch(prober, failing, plan.works()).run(good);
      failing = found.smallest();
      end(found.result());
    }
    if (begin(Space.PASSES)) {
      PassResult pass =
          plan.run() == null
              ? new PassSearch(prober, toolchains, failing, row.judgement().failure()).run()
              : new WrongCodeSearch(
                      prober, toolchains, failing, likelyGoodVersions(row.toolchain()))
                  .run();
      end(pass.result());
      if (pass.alone() != null && Reduction.canReduce(pass.alone().compilation(), toolchains)) {
        failing = pass.alone();
      }
    }
    if (begin(Space.INPUT)) {
      if (failing.compilation().compiler() == Compiler.CARGO) {
        end(
            new ResultBuilder(run, step)
                .remark(Remark.Kind.NEEDS_RUSTC_LINE)
                .end(Outcome.AMBIGUOUS));
        return;
      }
      if (failing.oracle() instanceof WrongCode wrong && wrong.reference() == null) {
        end(
            new ResultBuilder(run, step)
                .remark(Remark.Kind.NO_REFERENCE_TO_REDUCE_BY)
                .end(Outcome.AMBIGUOUS));
        return;
      }
      failing = WrongCode.varying(WrongCode.Varies.INPUT, failing);
      var reduction = new Reduction(prober, toolchains, plan.limits());
      end(
          withOutputs(
              failing,
              reduction.run(failing, likelyGoodVersions(failing.compilation().toolchain()))));
    }
  }

  /** Saves the output of rustc -vV, which rustc's issue template asks for. */
  private void keepVersion(Toolchain toolchain) {
    if (toolchain.compiler() == Compiler.RUSTC) {
      Path file = prober.file("output", "rustc-version.txt");
      AtomicFiles.save(
          file, Processes.command(toolchain.program(), "-vV").in(run.folder()).run(run).output());
      version = new Artifact(Artifact.Role.VERSION, "rustc -vV", file.toString());
    }
  }

  private SearchResult withOutputs(Failing failing, SearchResult result) {
    String reduced = result.reduced();
    if (reduced == null || run.cancelled() || !(failing.oracle() instanceof WrongCode wrong)) {
      return result;
    }
    Optional<WrongOutput> outputs =
        wrong.shownOn(failing.compilation().withInput(Source.of(Path.of(reduced))));
    return result.with(
        Stream.concat(result.conclusions().stream(), outputs.stream()).toList(),
        result.artifacts());
  }

  private void announce(VersionOutcome row) {
    keepVersion(row.toolchain());
    Failure failure = row.judgement().failure();
    if (failure != null) {
      Path output = prober.file("output", "output of " + row.toolchain().name() + ".txt");
      AtomicFiles.save(output, run.log(row.probe().number()));
      listener.reproduced(
          new Seen(
              row.toolchain(),
              row.compilation().target(),
              output,
              stacks.withStack(row.compilation(), failure)));
    }
  }

  /** Versions that may be good, the likeliest first: newer ones, then older, each by distance. */
  private List<Toolchain> likelyGoodVersions(Toolchain bad) {
    if (plan.good() != null) {
      return toolchains.sameLlvm(plan.good(), bad.compiler()).stream().toList();
    }
    List<Toolchain> all = toolchains.versionsOf(bad);
    int own = all.indexOf(bad);
    return all.stream()
        .filter(other -> !other.equals(bad) && (table.isEmpty() || seenGood(other)))
        .sorted(
            Comparator.comparing((Toolchain other) -> all.indexOf(other) < own)
                .thenComparingInt(other -> Math.abs(all.indexOf(other) - own)))
        .toList();
  }

  private boolean seenGood(Toolchain candidate) {
    return table.stream()
        .filter(row -> row.probe().isGood())
        .map(VersionOutcome::toolchain)
        .anyMatch(
            good ->
                good.compiler() == candidate.compiler()
                    ? good.equals(candidate)
                    : good.llvm() == candidate.llvm());
  }

  private boolean begin(Space space) {
    boolean planned = plan.steps().contains(space);
    if (planned) {
      step = space;
    }
    return planned;
  }

  /** The first result also has the inputs, and says what had to be done to make them fail here. */
  private void end(SearchResult result) {
    var artifacts = new ArrayList<>(result.artifacts());
    if (results.isEmpty()) {
      Optional.ofNullable(version).ifPresent(artifacts::add);
      plan.compilation()
          .copied()
          .forEach(
              input ->
                  artifacts.add(new Artifact(Artifact.Role.INPUT, input.word(), input.path())));
    }
    outside.forEach(
        path -> artifacts.add(new Artifact(Artifact.Role.READ_OUTSIDE, "Read by the input", path)));
    if (result.conclusion(WrongOutput.class).isPresent()) {
      remarks.removeIf(WrongOutput.class::isInstance);
    }
    SearchResult whole =
        result.with(
            Stream.concat(result.conclusions().stream(), remarks.stream()).toList(), artifacts);
    remarks.clear();
    results.add(whole);
    listener.ended(whole);
  }

  /** The run keeps its own copies, so that it resumes on the same input whatever the user edits. */
  private Compilation onCopies(Compilation compilation) {
    Staging staging = compilation.staging();
    return compilation
        .withInputs(compilation.inputs().stream().map(this::copy).toList())
        .with(staging.withFiles(staging.files().stream().map(this::copy).toList()));
  }

  private Source copy(Source file) {
    if (!file.copied()) {
      return file;
    }
    Path copy = prober.file("input", file.word());
    try {
      if (!Files.exists(copy)) {
        AtomicFiles.write(copy, out -> Files.copy(Path.of(file.path()), out));
      }
      return new Source(file.word(), copy.toString());
    } catch (IOException e) {
      throw UserError.cannot("copy " + file.path(), e);
    }
  }
}
