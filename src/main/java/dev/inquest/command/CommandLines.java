package dev.inquest.command;

import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns text into commands, and back. */
public final class CommandLines {
  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+=");

  /** Programs that only run the rest of the line. */
  private static final Set<String> WRAPPERS =
      Set.of("env", "exec", "time", "sudo", "nice", "ccache", "sccache", "distcc", "xcrun", "not");

  private CommandLines() {}

  /** Every command of a line as a shell would run it, whatever the program. */
  public static List<Invocation> split(String line, @Nullable Span span) {
    var found = new ArrayList<Invocation>();
    for (List<String> words :
        new ShellLexer(line, Syntax.guess(line), ShellLexer.Mode.SHELL).commands()) {
      invocation(words, span).ifPresent(found::add);
    }
    return found;
  }

  /** The command that a program printed as its own, such as LLVM's "Program arguments". */
  public static Optional<Invocation> printed(String text, @Nullable Span span) {
    return new ShellLexer(text, Syntax.guess(text), ShellLexer.Mode.PRINTED)
        .commands().stream().findFirst().flatMap(words -> invocation(words, span));
  }

  /** The commands worth showing in a line of a log or thread; none if it is prose or output. */
  public static List<Invocation> recognise(String line, @Nullable Span span) {
    return Recogniser.commands(line, span);
  }

  /** What was typed on a line that starts with a shell's prompt. */
  public static Optional<String> afterPrompt(String line) {
    return Recogniser.afterPrompt(line);
  }

  /** A line without what a log or a person puts before a command, such as "Running:". */
  public static String withoutLabel(String line) {
    return Recogniser.unwrapped(line);
  }

  /** The command as one line, quoted for the system that it came from. */
  public static String display(Invocation command) {
    Syntax syntax = syntax(command);
    var line = new StringBuilder();
    command
        .environment()
        .forEach((name, value) -> line.append(name + "=" + syntax.quote(value) + " "));
    return line.append(syntax.join(command.words())).toString();
  }

  static Syntax syntax(Invocation command) {
    return Syntax.guess(String.join(" ", command.words()));
  }

  private static Optional<Invocation> invocation(List<String> written, @Nullable Span span) {
    List<String> words = UnquotedSpaces.inPaths(written);
    var environment = new LinkedHashMap<String, String>();
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      if (ASSIGNMENT.matcher(word).lookingAt()) {
        int equals = word.indexOf('=');
        environment.put(word.substring(0, equals), word.substring(equals + 1));
      } else if (!wraps(word, words.subList(at + 1, words.size()))) {
        List<String> arguments =
            UnquotedSpaces.inSettings(Family.of(word), words.subList(at + 1, words.size()));
        return Optional.of(
            new Invocation(word, arguments, Collections.unmodifiableMap(environment), span));
      }
    }
    return Optional.empty();
  }

  private static boolean wraps(String program, List<String> rest) {
    if (rest.isEmpty() || rest.getFirst().startsWith("-")) {
      return false;
    }
    String name = Family.toolName(program);
    return WRAPPERS.contains(name)
        || (name.startsWith("python") && Family.of(rest.getFirst()) != Family.OTHER);
  }
}
