package dev.inquest.issue;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.platform.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to try a report: files to put in an empty folder, and commands to run there.
 *
 * <p>Each program is a plain name such as {@code clang++}, to be taken from the toolchain under
 * test. No argument names a file of the reporter's machine.
 *
 * @param files the main source first
 * @param setup what must run first, such as the build of a second crate
 * @param command the one that is said to fail
 * @param guesses what the report does not say, each in a few words such as "edition 2021"
 * @param whole false when the code shows that it is only a part of some program
 */
public record IssueRecipe(
    List<CodeFile> files,
    List<Invocation> setup,
    Invocation command,
    List<String> guesses,
    boolean whole) {

  public IssueRecipe {
    files = List.copyOf(files);
    setup = List.copyOf(setup);
    guesses = List.copyOf(guesses);
  }

  /** In characters, of all its files. */
  public int size() {
    return files.stream().mapToInt(file -> file.text().length()).sum();
  }

  /** Whether the other one has the same code, whatever it does with it. */
  public boolean hasCodeOf(IssueRecipe other) {
    return Objects.equals(files.getFirst().span(), other.files.getFirst().span())
        || spans().equals(other.spans());
  }

  private Set<Span> spans() {
    return files.stream().map(CodeFile::span).filter(Objects::nonNull).collect(Collectors.toSet());
  }

  /** All of its commands, as one line for a shell. */
  public String line() {
    return commands().stream().map(CommandLines::display).collect(Collectors.joining(" && "));
  }

  public List<Invocation> commands() {
    return Stream.concat(setup.stream(), Stream.of(command)).toList();
  }

  /** The options that choose the language's standard or edition. */
  public List<String> dialect() {
    var options =
        Options.parse(command).stream().filter(one -> one.name().matches("-std|--edition"));
    return options.map(Option::text).toList();
  }

  /**
   * The user's own code and commands. The commands are those of a shell's line, and may name only
   * compilers.
   */
  public static IssueRecipe edited(List<CodeFile> files, String line) {
    var commands = new ArrayList<Invocation>();
    for (Invocation typed : CommandLines.split(line, null)) {
      String program = Programs.plain(typed.program());
      if (program.isEmpty()) {
        throw new UserError(
            typed.program()
                + " is not clang, gcc, opt, llc, ld.lld, rustc, rustdoc, clippy-driver or cargo");
      }
      commands.add(new Invocation(program, typed.arguments(), typed.environment(), null));
    }
    if (commands.isEmpty() || files.isEmpty()) {
      throw new UserError("Give some code, and the command that compiles it");
    }
    return new IssueRecipe(
        files, commands.subList(0, commands.size() - 1), commands.getLast(), List.of(), true);
  }
}
