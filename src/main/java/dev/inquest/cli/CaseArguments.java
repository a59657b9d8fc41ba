package dev.inquest.cli;

import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.platform.UserError;
import dev.inquest.workbench.Intake;
import java.nio.file.Path;
import java.util.List;

/** Makes a case of the files that a command was given. {@code -} is standard input. */
final class CaseArguments {
  static final Path STANDARD_INPUT = Path.of("-");

  private CaseArguments() {}

  static Case open(Terminal terminal, Path file) {
    return open(terminal, Intake.temporary(terminal.workspace()), List.of(file));
  }

  /** Fails if none of the files could be read, so that this is not mistaken for "no failure". */
  static Case open(Terminal terminal, Intake intake, List<Path> files) {
    Case read = read(terminal, intake, files);
    List<Input> inputs = read.inputs();
    if (!inputs.isEmpty()
        && inputs.stream().allMatch(input -> input.kind() == Input.Kind.UNKNOWN)) {
      throw new UserError(inputs.getFirst().name() + ": " + inputs.getFirst().summary() + ".");
    }
    return read;
  }

  private static Case read(Terminal terminal, Intake intake, List<Path> files) {
    if (!files.contains(STANDARD_INPUT)) {
      return intake.open(files, terminal.progress());
    }
    Case piped = intake.read("stdin", terminal.in(), terminal.progress());
    if (files.size() == 1) {
      return piped;
    }
    var others = files.stream().filter(file -> !file.equals(STANDARD_INPUT)).toList();
    return intake.add(piped, others, terminal.progress());
  }
}
