package dev.inquest.workbench;

import dev.inquest.bisect.compiler.local.CrashScript;
import dev.inquest.bisect.compiler.local.Request;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiler command found in a case, with the compiler's version and the input if the case has
 * them.
 *
 * @param origin where it was found, in a few words
 * @param tool the compiler that it was given to
 * @param input the case's file that it seems to compile
 */
public record Lead(
    String origin,
    Invocation command,
    @Nullable Tool tool,
    @Nullable Input input,
    Request.Kind kind) {

  /**
   * The best first: a reproducer comes with its source, and other versions take a driver's line.
   */
  public static List<Lead> of(Case subject, @Nullable Failure failure) {
    var leads = new ArrayList<Lead>();
    for (Input input : subject.inputs()) {
      if (input.kind() == Input.Kind.SCRIPT) {
        var script = Intake.document(input);
        CrashScript.read(script.text(0, script.size()))
            .ifPresent(found -> leads.addAll(ofReproducer(subject, found)));
      }
    }
    Tool tool = failure == null ? null : toolOf(subject, failure);
    if (failure != null && failure.command() != null) {
      leads.add(reported("The command that failed", failure.command(), tool, subject));
    }
    subject
        .analysis()
        .commands()
        .forEach(command -> leads.add(reported("In the report", command, tool, subject)));
    var seen = new HashSet<List<String>>();
    return leads.stream()
        .filter(lead -> isCompilation(lead.command()) && seen.add(lead.command().arguments()))
        .toList();
  }

  /** In a thread, another report of the same bug may be the one that gives the version. */
  private static @Nullable Tool toolOf(Case subject, Failure failure) {
    Tool own = failure.tool();
    if (own == null || own.version() != null) {
      return own;
    }
    return subject.analysis().failures().stream()
        .filter(other -> other.signature().equals(failure.signature()))
        .flatMap(other -> Stream.ofNullable(other.tool()))
        .filter(other -> other.name().equals(own.name()) && other.version() != null)
        .findFirst()
        .map(other -> new Tool(own.name(), other.version(), other.commit(), own.target()))
        .orElse(own);
  }

  /** A command that the user wrote, for the same input. */
  public Lead edited(Invocation other) {
    return new Lead(origin, other, tool, input, kind);
  }

  public static Lead typed(Invocation command) {
    return new Lead("Your own", command, null, null, Request.Kind.TYPED);
  }

  /** What is pasted into the window is as often a stranger's as the user's own. */
  public static Lead pasted(Invocation command) {
    return new Lead("Pasted", command, null, null, Request.Kind.REPORTED);
  }

  private static List<Lead> ofReproducer(Case subject, CrashScript reproducer) {
    var tool =
        new Tool(
            "clang",
            reproducer.version().isEmpty() ? null : reproducer.version(),
            null,
            reproducer.target());
    Input source =
        named(subject, Stream.of(reproducer.source())).or(() -> onlySource(subject)).orElse(null);
    var cc1 =
        new Lead(
            "The reproducer's -cc1 line", reproducer.cc1(), tool, source, Request.Kind.REPRODUCER);
    return reproducer
        .driver()
        .map(
            driver ->
                List.of(
                    new Lead(
                        "The reproducer's driver arguments",
                        driver,
                        tool,
                        source,
                        Request.Kind.REPRODUCER),
                    cc1))
        .orElse(List.of(cc1));
  }

  private static Lead reported(
      String origin, Invocation command, @Nullable Tool tool, Case subject) {
    Stream<String> operands =
        Options.parse(command).stream()
            .filter(option -> option.role() == Option.Role.INPUT)
            .map(option -> ForeignPaths.fileName(option.words().getLast()));
    Input input = named(subject, operands).or(() -> onlySource(subject)).orElse(null);
    return new Lead(
        origin,
        command,
        tool != null && couldRun(command, tool) ? tool : null,
        input,
        Request.Kind.REPORTED);
  }

  /** {@code cc} and {@code c++} are whichever compiler the report says. */
  private static boolean couldRun(Invocation command, Tool tool) {
    String name = Family.toolName(command.program());
    return name.equals(tool.name())
        || (name.matches("cc|c\\+\\+") && tool.name().matches("clang|gcc"));
  }

  private static boolean isCompilation(Invocation command) {
    // A log does not hold the workspace that cargo built.
    return Compiler.named(command.program()).filter(kind -> kind != Compiler.CARGO).isPresent()
        && command.arguments().stream()
            .anyMatch(word -> !word.matches("--?version|-v|-V|-vV|-Vv|--verbose|\\+.*"));
  }

  private static Optional<Input> named(Case subject, Stream<String> names) {
    return names
        .flatMap(
            name ->
                sources(subject).stream()
                    .filter(input -> ForeignPaths.fileName(input.name()).equals(name)))
        .findFirst();
  }

  private static Optional<Input> onlySource(Case subject) {
    List<Input> sources = sources(subject);
    return sources.size() == 1 ? Optional.of(sources.getFirst()) : Optional.empty();
  }

  private static List<Input> sources(Case subject) {
    return subject.inputs().stream()
        .filter(input -> input.kind() == Input.Kind.SOURCE || input.kind() == Input.Kind.IR)
        .toList();
  }
}
