package dev.inquest.bisect.issue;

import dev.inquest.command.CommandLines;
import dev.inquest.model.Invocation;
import java.util.List;
import java.util.Objects;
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
 */
public record Recipe(
    List<SourceFile> files, List<Invocation> setup, Invocation command, List<String> guesses) {

  public Recipe {
    files = List.copyOf(files);
    setup = List.copyOf(setup);
    guesses = List.copyOf(guesses);
  }

  /** In characters, of all its files. */
  public int size() {
    return files.stream().mapToInt(file -> file.text().length()).sum();
  }

  /** Whether the other one has the same code, whatever it does with it. */
  public boolean hasCodeOf(Recipe other) {
    return Objects.equals(files.getFirst().span(), other.files.getFirst().span());
  }

  /** All of its commands, as one line for a shell. */
  public String line() {
    return Stream.concat(setup.stream(), Stream.of(command))
        .map(CommandLines::display)
        .collect(Collectors.joining(" && "));
  }
}
