package dev.inquest.bisect.compiler.local;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the script that clang writes after a crash says. The script is read, never run.
 *
 * @param driver the command as the user gave it, which other versions also accept
 * @param cc1 the line of the compiler proper, which only that version is sure to accept
 * @param source the name of the preprocessed file beside the script
 * @param version such as {@code 15.0.6}
 */
public record CrashScript(
    Optional<Invocation> driver, Invocation cc1, String source, String version) {
  /** How the script begins. */
  public static final String TITLE = "# Crash reproducer for ";

  private static final String DRIVER = "# Driver args:";

  public static Optional<CrashScript> read(String script) {
    List<String> lines = script.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    Optional<Invocation> last =
        lines.reversed().stream()
            .filter(line -> !line.startsWith("#") && line.contains("-cc1"))
            .findFirst()
            .flatMap(line -> CommandLines.printed(line, null));
    if (last.isEmpty() || last.get().arguments().isEmpty()) {
      return Optional.empty();
    }
    Invocation cc1 = last.get();
    String version =
        after(TITLE, lines).orElse("").replaceFirst("^.*?version ([\\d.]+).*|.*", "$1");
    return Optional.of(
        new CrashScript(
            after(DRIVER, lines).map(line -> driverCommand(line, cc1)),
            cc1,
            ForeignPaths.fileName(cc1.arguments().getLast()),
            version));
  }

  public @Nullable String target() {
    List<String> arguments = cc1.arguments();
    int triple = arguments.indexOf("-triple");
    return triple >= 0 && triple + 1 < arguments.size() ? arguments.get(triple + 1) : null;
  }

  /** The line leaves out the program, whose name chose the driver's mode; the cc1 line shows it. */
  private static Invocation driverCommand(String line, Invocation cc1) {
    var words = new ArrayList<>(List.of(cc1.program()));
    List<String> arguments = cc1.arguments();
    int format = arguments.indexOf("-fdiagnostics-format");
    if (format >= 0 && arguments.indexOf("msvc") == format + 1) {
      words.add("--driver-mode=cl");
    }
    words.addAll(Syntax.POSIX.split(line));
    return Invocation.of(words);
  }

  private static Optional<String> after(String start, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .findFirst();
  }
}
