package dev.inquest.workbench;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BaselineResult;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.local.Staging;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.versions.ToolchainSearch;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.bisect.compiler.wrongcode.WrongCodeBaseline;
import dev.inquest.bisect.reproduce.IssuePlan;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.UserError;
import dev.inquest.report.share.Reproducer;
import dev.inquest.report.share.Reproducer.Recipe;
import dev.inquest.report.share.Reproducer.Redacted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a redacted reproducer beside the one that it was made from. It needs the run that found it,
 * which shows that the user has agreed to that command on this machine: a shared case has none.
 */
record Reruns(Folders folders) implements Reproducer.Rerun {
  /** Cached, since the window rebuilds the report whenever a box is ticked. */
  private static final Map<String, Redacted> KNOWN = new ConcurrentHashMap<>();

  private static final int USUAL_SECONDS = 20;

  /** How the run ran its compiler. {@code program} is set for wrong code. */
  private record Setup(
      List<String> toolchains,
      @Nullable Integer seconds,
      Staging staging,
      @Nullable RunPlan program) {
    static Optional<Setup> of(Run run) {
      if (run.kind().equals(Plan.KIND)) {
        Plan plan = run.plan(Plan.class);
        return Optional.of(
            new Setup(
                plan.toolchains(),
                plan.limits().probeSeconds(),
                plan.compilation().staging(),
                plan.run()));
      } else if (run.kind().equals(IssuePlan.KIND)) {
        IssuePlan.Options options = run.plan(IssuePlan.class).options();
        var staging =
            new Staging(List.of(), List.of(), List.of(), options.sandboxed(), options.sandboxed());
        return Optional.of(new Setup(options.toolchains(), options.probeSeconds(), staging, null));
      }
      return Optional.empty();
    }
  }

  @Override
  public Redacted compare(String run, Recipe before, Recipe after) {
    String key = DigestUtils.sha256Hex(folders.runs() + run + before + after);
    Redacted known = KNOWN.get(key);
    if (known != null) {
      return known;
    }
    Optional<Run> found = run.startsWith("shared-") ? Optional.empty() : Run.peek(folders, run);
    Redacted result =
        found
            .flatMap(Setup::of)
            .map(setup -> compare(setup, before, after))
            .orElse(Redacted.NOT_RUN);
    if (result != Redacted.NOT_RUN) {
      KNOWN.put(key, result);
    }
    return result;
  }

  private static Redacted compare(Setup setup, Recipe before, Recipe after) {
    try (Scratch scratch = Scratch.withShortPath()) {
      var toolchains = Toolchains.installed(setup.toolchains());
      String channel =
          hasChannel(before) ? before.command().arguments().getFirst().substring(1) : null;
      Toolchain compiler = toolchains.chosen(before.command().program(), channel);
      Compilation plain = compilation(setup, compiler, before, scratch.folder().resolve("before"));
      Compilation redacted = compilation(setup, compiler, after, scratch.folder().resolve("after"));
      var folders = Folders.under(scratch.folder());
      RunPlan program = setup.program();
      if (program == null) {
        return withProber(folders, setup, prober -> compareCrashes(prober, plain, redacted));
      }
      // Redaction changes strings, so the expected output that the user gave no longer applies.
      if (program.expectedOutput() != null || compiler.compiler().readsIr()) {
        return Redacted.NOT_RUN;
      }
      Predicate<Compilation> isWrong =
          line ->
              withProber(
                  folders,
                  setup,
                  prober ->
                      new WrongCodeBaseline(
                                  prober,
                                  new ToolchainSearch(prober, toolchains),
                                  toolchains,
                                  line,
                                  program)
                              .establish(false)
                          instanceof BaselineResult.Fails);
      return isWrong.test(redacted)
          ? Redacted.STILL_FAILS
          : isWrong.test(plain) ? Redacted.NO_LONGER_FAILS : Redacted.NOT_RUN;
    } catch (IOException | UserError _) {
      return Redacted.NOT_RUN;
    }
  }

  /** In a run of its own, which is not among the user's. */
  private static <T> T withProber(Folders folders, Setup setup, Function<Prober, T> work) {
    int seconds = Objects.requireNonNullElse(setup.seconds(), USUAL_SECONDS);
    try (Run run = Run.create(folders, "rerun", setup.toolchains())) {
      return work.apply(Prober.of(run, 1, seconds));
    }
  }

  private static Redacted compareCrashes(Prober prober, Compilation plain, Compilation redacted) {
    var any = new Failing(plain, new Oracle.AnyFailure(), 1);
    Judgement first = prober.probe(Space.INPUT, "as it was", any).judgement();
    if (first.outcome() != Judgement.Outcome.FAILED) {
      return Redacted.NOT_RUN; // The crash is flaky, or the compiler has since changed.
    }
    Failing wanted = any.lookingFor(first).with(redacted);
    return switch (prober.probe(Space.INPUT, "redacted", wanted).judgement().outcome()) {
      case FAILED -> Redacted.STILL_FAILS;
      case PASSED, ERROR, CLEAN_ERROR, OTHER_FAILURE, BUILD_BROKEN -> Redacted.NO_LONGER_FAILS;
      default -> Redacted.NOT_RUN;
    };
  }

  private static boolean hasChannel(Recipe recipe) {
    return recipe.command().arguments().stream().limit(1).anyMatch(word -> word.startsWith("+"));
  }

  /** In the sandbox, if the run was. */
  private static Compilation compilation(
      Setup setup, Toolchain compiler, Recipe recipe, Path folder) {
    var flags = new ArrayList<>(recipe.command().arguments());
    if (hasChannel(recipe)) {
      flags.removeFirst();
    }
    var inputs = new ArrayList<Source>();
    var others = new ArrayList<Source>();
    recipe
        .files()
        .forEach(
            (name, text) -> {
              Path file = folder.resolve(String.valueOf(inputs.size() + others.size()));
              AtomicFiles.save(file, text);
              (flags.remove(name) ? inputs : others).add(new Source(name, file.toString()));
            });
    Staging first = setup.staging();
    var staging =
        new Staging(others, recipe.setup(), first.readable(), first.sandboxed(), first.links());
    return new Compilation(
        compiler, flags, List.of(), inputs, recipe.command().environment(), staging);
  }
}
