package dev.inquest.platform;

import java.util.ArrayList;
import java.util.List;

/** Quotes arguments for Windows, where a program gets one line that its C runtime splits. */
public final class WindowsArguments {
  private WindowsArguments() {}

  /**
   * The words to give to {@link ProcessBuilder}. That quotes a word with spaces, but leaves the
   * quotes inside a word as they are, so they would be lost. A word in quotes it passes on
   * unchanged.
   */
  static List<String> forJava(List<String> words) {
    var quoted =
        new ArrayList<>(
            words.stream().map(word -> word.contains("\"") ? quote(word) : word).toList());
    if (Processes.shell(Host.WINDOWS, words.getLast()).equals(words)) {
      // With /s, cmd takes the first and the last quote off its line, and leaves the rest alone.
      quoted.set(words.size() - 1, '"' + words.getLast() + '"');
    }
    return quoted;
  }

  /** A backslash is special only before a quote. */
  public static String quote(String word) {
    return '"' + word.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceFirst("\\\\+$", "$0$0") + '"';
  }
}
