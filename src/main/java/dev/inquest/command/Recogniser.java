package dev.inquest.command;

import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells command lines from the prose and output around them. */
final class Recogniser {
  private static final Pattern PROMPT =
      Pattern.compile(
          "(?:\\(\\w{1,30}\\) |\\[\\d{1,6}\\]"
              + " )?(?:[$%❯➜λ]|\\[?[\\w.-]{1,40}@[^$#%]{1,200}[$#%]|~?/?[\\w./-]{1,200} ?\\$|(?:PS"
              + " )?[A-Z]:\\\\[^>]{0,200}>) *+");

  /** What build tools put before a command that they run. */
  private static final Pattern ECHO =
      Pattern.compile(
          "(?:\\[ *\\d++[/%]\\d*+[^\\]]{0,30}\\]|\\+{1,3}|[#>]|libtool: \\w++:|(?://|;|#)? ?RUN:(?:"
              + " at line \\d++:)?|= note:|FAILED:|(?i:configured with|command(?:"
              + " line)?|running|executing|run|invocation):?) ++");

  private static final Pattern QUOTED =
      Pattern.compile("(?:Running |process didn't exit successfully: )?`(?!`)");
  private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z']++[,.:;?!]?");
  private static final Set<String> QUERIES =
      Set.of("--version", "-version", "-v", "-V", "-vV", "-Vv", "--verbose", "--help");

  /** Words that give away a sentence, as in "clang -O2 crashes on this". */
  private static final Set<String> PROSE =
      Set.of(
          ("the a an is are was and or but with without when on of to for this that it i does not"
                  + " will fails failed crashes works gives produces output version error warning")
              .split(" "));

  private Recogniser() {}

  static List<Invocation> commands(String line, @Nullable Span span) {
    String text = line.strip();
    Matcher prompt = PROMPT.matcher(text);
    boolean prompted = prompt.lookingAt();
    String command = prompted ? text.substring(prompt.end()) : unwrapped(text);
    if (!prompted && !startsLikeCommand(command)) {
      return List.of();
    }
    return CommandLines.split(command, span).stream()
        .filter(found -> isWorthShowing(found, prompted))
        .toList();
  }

  static Optional<String> afterPrompt(String line) {
    Matcher prompt = PROMPT.matcher(line);
    return prompt.lookingAt() ? Optional.of(line.substring(prompt.end())) : Optional.empty();
  }

  static String unwrapped(String text) {
    Matcher quoted = QUOTED.matcher(text);
    if (quoted.lookingAt() && text.lastIndexOf('`') >= quoted.end()) {
      return text.substring(quoted.end(), text.indexOf('`', quoted.end()));
    }
    Matcher echo = ECHO.matcher(text);
    return echo.lookingAt() ? text.substring(echo.end()) : text;
  }

  /** A quick test that spares most lines from being split. */
  private static boolean startsLikeCommand(String text) {
    int space = text.indexOf(' ');
    return space > 0
        && (text.contains(" -")
            || text.contains(" /")
            || text.contains("\"-")
            || Family.of(text.substring(0, space)) != Family.OTHER);
  }

  private static boolean isWorthShowing(Invocation command, boolean prompted) {
    List<String> arguments = command.arguments();
    if (!arguments.isEmpty() && arguments.stream().allMatch(Recogniser::isQuery)) {
      return false;
    }
    Family family = Family.of(command);
    if (prompted) {
      return family != Family.OTHER || command.program().matches("\\.{1,2}[/\\\\].++");
    }
    if (family == Family.OTHER || arguments.isEmpty() || readsAsProse(command)) {
      return false;
    }
    return Options.parse(command).stream()
        .anyMatch(option -> !option.name().isEmpty() || Options.isSourceFile(option.text()));
  }

  private static boolean isQuery(String word) {
    return QUERIES.contains(word.endsWith(":") ? word.substring(0, word.length() - 1) : word);
  }

  private static boolean readsAsProse(Invocation command) {
    if (command.arguments().getFirst().equals(":") || command.arguments().contains("-")) {
      return command.arguments().getFirst().length() == 1;
    }
    int plain = 0;
    for (Option option : Options.parse(command)) {
      if (option.name().isEmpty() && PLAIN_WORD.matcher(option.text()).matches()) {
        String word = option.words().getFirst();
        boolean punctuated = !Character.isLetter(word.charAt(word.length() - 1));
        plain += punctuated || PROSE.contains(word) ? command.arguments().size() < 12 ? 4 : 2 : 1;
      }
    }
    return plain >= 4 && plain * 4 >= command.arguments().size();
  }
}
