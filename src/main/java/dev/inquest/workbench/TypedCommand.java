package dev.inquest.workbench;

import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.model.Invocation;
import dev.inquest.platform.UserError;
import java.util.List;

/** The command of a compiler, cmake or configure, in what the user typed. */
public final class TypedCommand {
  private TypedCommand() {}

  /** One command, from a line that the user wrote. */
  public static Invocation of(String line) {
    List<Invocation> found = CommandLines.split(line.replaceAll("\\\\?\\R", " "), null);
    return found.stream()
        .filter(TypedCommand::canBeSearched)
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    found.isEmpty()
                        ? "Give a command"
                        : found.getFirst().program() + " is not " + Compiler.ALL));
  }

  /** One command, from words that a shell has split. Variables and {@code env} may lead them. */
  public static Invocation of(List<String> words) {
    var plain = Invocation.of(words);
    return canBeSearched(plain) ? plain : of(Syntax.POSIX.join(words));
  }

  private static boolean canBeSearched(Invocation command) {
    return Compiler.named(command.program()).isPresent() || BuildOptionSearch.takes(command);
  }
}
