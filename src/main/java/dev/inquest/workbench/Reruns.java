package dev.inquest.workbench;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Runs a redacted reproducer beside the one that it was made from. It needs the run that found it,
 * which shows that the user has agreed to that command on this machine: a shared case has none.
 */
record Reruns(Folders folders) implements Reproducer.Rerun {
  /** The window writes the report anew at each switch. */
  private static final Map<String, Redacted> KNOWN = new ConcurrentHashMap<>();

  private static final int USUAL_SECONDS = 20;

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
            .filter(local -> local.kind().equals(Plan.KIND))
            .map(local -> compare(local.plan(Plan.class), before, after))
            .orElse(Redacted.NOT_RUN);
    if (result != Redacted.NOT_RUN) {
      KNOWN.put(key, result);
    }
    return result;
  }

  private static Redacted compare(Plan plan, Recipe before, Recipe after) {
    Integer seconds = plan.limits().probeSeconds();
    try (Scratch scratch = Scratch.withShortPath();
        Run run = Run.create(Folders.under(scratch.folder()), Plan.KIND, plan)) {
      var prober =
          new Prober(run, 1, Duration.ofSeconds(seconds == null ? USUAL_SECONDS : seconds));
      List<String> arguments = before.command().arguments();
      String channel = hasChannel(before) ? arguments.getFirst().substring(1) : null;
      Toolchain compiler =
          Toolchains.installed(plan.toolchains()).chosen(before.command().program(), channel);
      var plain =
          new Failing(
              compilation(plan, compiler, before, scratch.folder().resolve("before")),
              new Oracle.AnyFailure(),
              1);
      Judgement first = prober.probe(Space.INPUT, "as it was", plain).judgement();
      if (first.outcome() != Judgement.Outcome.FAILED) {
        return Redacted.NOT_RUN; // Wrong code, a flaky crash, or a compiler that has since changed.
      }
      Compilation redacted = compilation(plan, compiler, after, scratch.folder().resolve("after"));
      Failing wanted = plain.lookingFor(first).with(redacted);
      return switch (prober.probe(Space.INPUT, "redacted", wanted).judgement().outcome()) {
        case FAILED -> Redacted.STILL_FAILS;
        case PASSED, ERROR, CLEAN_ERROR, OTHER_FAILURE, BUILD_BROKEN -> Redacted.NO_LONGER_FAILS;
        default -> Redacted.NOT_RUN;
      };
    } catch (IOException | UserError _) {
      return Redacted.NOT_RUN;
    }
  }

  private static boolean hasChannel(Recipe recipe) {
    return recipe.command().arguments().stream().limit(1).anyMatch(word -> word.startsWith("+"));
  }

  /** In the sandbox, if the run was. */
  private static Compilation compilation(
      Plan plan, Toolchain compiler, Recipe recipe, Path folder) {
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
    Compilation first = plan.compilation();
    boolean sameTool = first.compiler() == compiler.compiler();
    var staging = sameTool ? first.staging() : first.byTool(compiler, flags, folder).staging();
    return new Compilation(
        compiler,
        flags,
        List.of(),
        inputs,
        recipe.command().environment(),
        staging.withFiles(others));
  }
}
