package dev.inquest.workbench;

import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.LocalizedCommand;
import dev.inquest.bisect.compiler.local.Request;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Tool;
import dev.inquest.model.search.Change;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Works out what a {@link CompilerRequest} would run, for the user to confirm. */
public final class CompilerPreviews {
  private final InstalledCompilers compilers;
  private final Toolchains toolchains;

  public CompilerPreviews(InstalledCompilers compilers) {
    this.compilers = compilers;
    toolchains = compilers.toolchains();
  }

  /** The versions that could run a preview's command. */
  public List<CompilerPreview.Installed> versionsFor(CompilerPreview preview) {
    return preview.toolchain == null
        ? List.of()
        : toolchains.versionsOf(preview.toolchain).stream()
            .map(CompilerPreview.Installed::of)
            .toList();
  }

  /** Whether the file that a request's command compiles is at hand. */
  public boolean hasInput(CompilerRequest request) {
    Lead lead = request.lead();
    return toolchains.closestTo(lead.command(), lead.tool()).isPresent()
        && preview(request).missingInput().isEmpty();
  }

  /** Looks for compilers and reads files, but runs no command yet. */
  public CompilerPreview preview(CompilerRequest request) {
    if (BuildOptionSearch.takes(request.lead().command())) {
      return previewOfBuild(request);
    }
    CompilerRequest.Others others = request.others();
    if (others.then() != null) {
      throw new UserError("A line that builds and tests is only for cmake and configure");
    }
    Toolchain toolchain = compilerOf(request);
    ProgramRequest program = request.program();
    CompilerRequest.Local local =
        program == null ? request.local() : request.local().allowing(Change.LINKING);
    LocalizedCommand fails = localize(request.lead(), toolchain, local);
    Optional<LocalizedCommand> reference =
        Optional.ofNullable(program)
            .map(ProgramRequest::reference)
            .map(line -> reference(TypedCommand.of(line), request.lead(), local));
    Optional<LocalizedCommand> works =
        Optional.ofNullable(others.works())
            .map(line -> localize(request.lead().edited(TypedCommand.of(line)), toolchain, local));
    List<LocalizedCommand> both =
        Stream.of(Optional.of(fails), works, reference).flatMap(Optional::stream).toList();
    var plan =
        new Plan(
            fails.compilation(),
            request.steps(),
            request.crash(),
            works.map(LocalizedCommand::compilation).orElse(null),
            others.good() == null ? null : namedBy(TypedCommand.of(others.good())),
            compilers.added(),
            fails.changes().stream()
                .filter(change -> change.kind() == Change.Kind.HELD)
                .map(Change::before)
                .toList(),
            request.limits().resolved(request.steps()),
            program == null
                ? null
                : new RunPlan(
                    program.program(local.folder()),
                    reference.map(LocalizedCommand::compilation).orElse(null),
                    program.expectedOutput()));
    return new CompilerPreview(
        plan,
        toolchain,
        both.stream().map(each -> each.compilation().invocation()).toList(),
        both.stream().flatMap(each -> each.changes().stream()).distinct().toList(),
        fails.problem());
  }

  /** A reference that is only a compiler's name gets the failing command's arguments. */
  private LocalizedCommand reference(Invocation typed, Lead lead, CompilerRequest.Local local) {
    boolean bare = typed.arguments().stream().allMatch(word -> word.startsWith("+"));
    return localize(bare ? lead : lead.edited(typed), namedBy(typed), local);
  }

  private static CompilerPreview previewOfBuild(CompilerRequest request) {
    Path folder = request.local().folder();
    if (!request.steps().equals(List.of(Space.FLAGS))) {
      throw new UserError("Of cmake and configure, only the flags can be searched");
    } else if (folder == null) {
      throw new UserError("Choose the folder that the command is run from");
    }
    Invocation fails = request.lead().command();
    Invocation works =
        request.others().works() == null ? null : TypedCommand.of(request.others().works());
    String then = request.others().then();
    return new CompilerPreview(
        new BuildOptionSearch.Plan(
            fails,
            works,
            folder.toString(),
            then,
            request.crash(),
            request.limits().probeSeconds()),
        null,
        Stream.of(
                fails,
                works,
                then == null ? null : Invocation.of(Processes.shell(Host.CURRENT, then)))
            .flatMap(Stream::ofNullable)
            .toList(),
        List.of(
            Change.edit(
                "",
                "a new build folder for each probe",
                "the project's own scripts run as they are, so use only a project that you trust")),
        null);
  }

  /** A report's own program is never run: the installed one that is most like it is. */
  private Toolchain compilerOf(CompilerRequest request) {
    Lead lead = request.lead();
    if (lead.kind() == Request.Kind.TYPED && request.local().compiler() == null) {
      return namedBy(lead.command());
    }
    Toolchain closest =
        toolchains
            .closestTo(lead.command(), lead.tool())
            .orElseThrow(
                () ->
                    new UserError(
                        "No "
                            + lead.command().programName()
                            + " was found. Install it, or add its folder to the toolchains in the"
                            + " settings."));
    return toolchains.versionsOf(closest).stream()
        .filter(version -> version.program().equals(request.local().compiler()))
        .findAny()
        .orElse(closest);
  }

  private Toolchain namedBy(Invocation command) {
    List<String> arguments = command.arguments();
    boolean rustup = !arguments.isEmpty() && arguments.getFirst().startsWith("+");
    return toolchains.chosen(command.program(), rustup ? arguments.getFirst().substring(1) : null);
  }

  private LocalizedCommand localize(Lead lead, Toolchain toolchain, CompilerRequest.Local local) {
    Path input =
        local.input() != null ? local.input() : lead.input() == null ? null : fileOf(lead.input());
    Tool tool = lead.tool();
    return LocalizedCommand.of(
        new Request(
            lead.command(),
            toolchain,
            tool == null ? null : tool.target(),
            local.folder(),
            input,
            lead.kind(),
            local.allowed()::covers));
  }

  /** Pasted text, and the text kept of a file that has gone, is written out to be compiled. */
  private Path fileOf(Input input) {
    Optional<Path> file = Optional.ofNullable(input.path()).map(Path::of);
    if (input.text() == null || file.filter(Files::isRegularFile).isPresent()) {
      return file.orElseThrow();
    }
    String name = ForeignPaths.fileName(input.name()).replaceAll("[^\\w.-]|^\\.", "_");
    String extension = input.kind() == Input.Kind.IR && !name.endsWith(".ll") ? ".ll" : "";
    Path copy =
        compilers
            .workspace
            .folders()
            .cache()
            .resolve("sources")
            .resolve(DigestUtils.sha256Hex(input.text()))
            .resolve(name + extension);
    if (!Files.exists(copy)) {
      AtomicFiles.save(copy, input.text());
    }
    return copy;
  }
}
