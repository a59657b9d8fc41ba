package dev.inquest.ui.investigate;

import dev.inquest.command.CommandLines;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.UserError;
import dev.inquest.ui.bisect.DialogFields;
import dev.inquest.ui.bisect.ProgramFields;
import dev.inquest.workbench.CompilerPreview;
import dev.inquest.workbench.CompilerPreviews;
import dev.inquest.workbench.CompilerRequest;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.TypedCommand;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values of the dialog's fields.
 *
 * @param compiler its program; null for the one most like the report's
 * @param allowed what has been ticked
 * @param program set when the failure is wrong code
 */
public record DialogValues(
    @Nullable Lead lead,
    String command,
    @Nullable String compiler,
    String input,
    String folder,
    String works,
    String then,
    Set<String> allowed,
    Limits limits,
    ProgramFields.@Nullable Values program) {
  /** As they were typed. */
  public record Limits(String jobs, String hang, String reduce, boolean cvise) {
    static final Limits NONE = new Limits("", "", "", false);
  }

  /**
   * What the dialog shows below its fields.
   *
   * @param preview null when the fields make no request
   */
  record Shown(
      @Nullable CompilerPreview preview,
      List<CompilerPreview.Installed> compilers,
      String problem) {
    boolean canStart() {
      return problem.isEmpty();
    }
  }

  public CompilerRequest request(List<Space> steps, @Nullable Failure crash) {
    if (command.isBlank()) {
      throw new UserError("Paste the compiler's command.");
    }
    Lead chosen =
        lead == null
            ? Lead.pasted(TypedCommand.of(command))
            : command.equals(CommandLines.display(lead.command()))
                ? lead
                : lead.edited(TypedCommand.of(command));
    return new CompilerRequest(
        steps,
        chosen,
        crash,
        new CompilerRequest.Local(
            compiler,
            DialogFields.path(folder),
            DialogFields.path(input),
            new CompilerRequest.Allowed(allowed, List.of())),
        new CompilerRequest.Others(
            StringUtils.stripToNull(works), StringUtils.stripToNull(then), null),
        new CompilerRequest.Limits(
            number("Jobs", limits.jobs),
            number("Hangs after", limits.hang),
            number("Reduce for", limits.reduce),
            limits.cvise),
        program == null ? null : program.request());
  }

  /** Looks for compilers and reads files, so it is not for the UI thread. */
  Shown show(CompilerPreviews previews, List<Space> steps, @Nullable Failure crash) {
    try {
      CompilerPreview preview = previews.preview(request(steps, crash));
      String problem =
          preview
              .missingInput()
              .map(why -> why + ". Choose it, or the folder that it lies in.")
              .orElse("");
      return new Shown(preview, previews.versionsFor(preview), problem);
    } catch (UserError | InvalidPathException e) {
      return new Shown(null, List.of(), String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable Integer number(String name, String text) {
    if (!text.strip().matches("|[1-9]\\d{0,5}")) {
      throw new UserError("“" + name + "” takes a whole number above 0.");
    }
    return text.isBlank() ? null : Integer.valueOf(text.strip());
  }
}
