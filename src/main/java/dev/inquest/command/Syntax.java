package dev.inquest.command;

import dev.inquest.platform.Host;
import dev.inquest.platform.WindowsArguments;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The rules for splitting a command line into words. */
public enum Syntax {
  POSIX,
  /** Those of the Microsoft C runtime: a backslash is special only before a double quote. */
  WINDOWS;

  private static final Pattern WINDOWS_PATH =
      Pattern.compile("[\\w.:)%]\\\\[\\w.]|^\\\\\\\\\\w++\\\\\\w");
  private static final Pattern POSIX_PLAIN = Pattern.compile("[\\w@%+=:,./-]++");
  private static final Pattern WINDOWS_PLAIN = Pattern.compile("[^\\s\"&|<>^]++");

  /**
   * The rules that a line was written by. A Windows path with doubled backslashes, as LLVM and
   * rustc print it, reads rightly by the POSIX rules.
   */
  public static Syntax guess(String line) {
    return line.indexOf('\\') >= 0 && WINDOWS_PATH.matcher(line).find() ? WINDOWS : POSIX;
  }

  /** The rules by which a user of that system writes a command. */
  public static Syntax of(Host host) {
    return host == Host.WINDOWS ? WINDOWS : POSIX;
  }

  /** The words of a line that no shell reads, such as a line of a response file. */
  public List<String> split(String line) {
    return new ShellLexer(line, this, ShellLexer.Mode.ARGUMENTS)
        .commands().stream().flatMap(List::stream).toList();
  }

  /** A line that {@link #split} turns back into the words. */
  public String join(List<String> words) {
    return words.stream().map(this::quote).collect(Collectors.joining(" "));
  }

  public String quote(String word) {
    if (this == POSIX) {
      return POSIX_PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
    return WINDOWS_PLAIN.matcher(word).matches() ? word : WindowsArguments.quote(word);
  }
}
