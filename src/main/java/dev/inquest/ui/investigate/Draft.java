package dev.inquest.ui.investigate;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.Change;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Reproduction;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.CommandLines;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.UserError;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.TypedCommand;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What stands in the dialog's fields.
 *
 * @param toolchain null for the one most like the report's
 * @param allowed what has been ticked
 */
record Draft(
    @Nullable Lead lead,
    String command,
    @Nullable Toolchain toolchain,
    String input,
    String folder,
    String works,
    String then,
    Set<String> allowed,
    LimitFields.Typed limits) {

  /**
   * What would run. Starting runs just this, so nothing can change after the user has read it.
   *
   * @param start given the steps and the failure to look for; null while there is a problem
   */
  record Preview(
      List<Toolchain> toolchains,
      @Nullable Toolchain toolchain,
      List<Change> changes,
      String arguments,
      String problem,
      @Nullable BiFunction<List<Space>, @Nullable Failure, Run> start) {

    static Preview refused(String problem) {
      return new Preview(List.of(), null, List.of(), "", problem, null);
    }
  }

  /** Looks for compilers and reads files, so it is not for the UI thread. */
  Preview preview(Investigations investigations, List<Space> steps) {
    try {
      if (command.isBlank()) {
        return Preview.refused("Paste the compiler's command.");
      }
      boolean unedited = lead != null && command.equals(CommandLines.display(lead.command()));
      Invocation invocation = unedited && lead != null ? lead.command() : TypedCommand.of(command);
      return BuildOptionSearch.takes(invocation)
          ? ofBuild(investigations, invocation, steps)
          : ofCompiler(
              investigations,
              lead == null ? Lead.pasted(invocation) : lead.edited(invocation),
              limits.limits(steps));
    } catch (UserError | InvalidPathException e) {
      return Preview.refused(String.valueOf(e.getMessage()));
    }
  }

  private Preview ofCompiler(Investigations investigations, Lead given, Plan.Limits bounds) {
    Toolchain closest = investigations.closestTo(given);
    List<Toolchain> all = investigations.toolchains().of(closest.compiler());
    Toolchain chosen = toolchain != null && all.contains(toolchain) ? toolchain : closest;
    var choices = new Investigations.Choices(chosen, path(folder), path(input), allowed::contains);
    Reproduction local = investigations.localise(given, choices);
    var changes = new ArrayList<>(local.changes());
    String arguments = CommandLines.display(local.compilation().invocation());
    Compilation good = null;
    if (!works.isBlank()) {
      Reproduction other = investigations.localise(given.edited(TypedCommand.of(works)), choices);
      other.changes().stream().filter(change -> !changes.contains(change)).forEach(changes::add);
      good = other.compilation();
      arguments += "\n" + CommandLines.display(good.invocation());
    }
    if (local.problem() != null) {
      return new Preview(
          all,
          chosen,
          changes,
          arguments,
          local.problem() + ". Choose it, or the folder that it lies in.",
          null);
    }
    Compilation working = good;
    return new Preview(
        all,
        chosen,
        changes,
        arguments,
        "",
        (steps, crash) -> investigations.prepare(local, steps, crash, working, null, bounds));
  }

  private Preview ofBuild(Investigations investigations, Invocation fails, List<Space> steps) {
    Path project = path(folder);
    if (!steps.equals(List.of(Space.FLAGS))) {
      return Preview.refused(
          "The options of cmake and configure are searched with Bisect > Flags.");
    } else if (project == null) {
      return Preview.refused("Choose the folder that the command is run from.");
    }
    Invocation good = works.isBlank() ? null : TypedCommand.of(works);
    String arguments =
        String.join(
                "\n",
                CommandLines.display(fails),
                good == null ? "" : CommandLines.display(good),
                then)
            .replace("\n\n", "\n");
    var change =
        Change.edit(
            "",
            "a new build folder for each probe",
            "the project's own scripts run as they are, so use only a project that you trust");
    return new Preview(
        List.of(),
        null,
        List.of(change),
        arguments,
        "",
        (_, crash) ->
            investigations.prepare(
                new BuildOptionSearch.Plan(
                    fails, good, project.toString(), then.isBlank() ? null : then, crash, null)));
  }

  private static @Nullable Path path(String text) {
    return text.isBlank() ? null : Path.of(text.strip()).toAbsolutePath();
  }
}
