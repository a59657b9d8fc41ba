package dev.inquest.command;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One option with its value, or one operand.
 *
 * @param name the same however the option is spelled: {@code -I}, {@code -C opt-level}, {@code
 *     -mllvm -hot-cold-split}; empty for an operand
 * @param value what ends the last word; null for a flag, and when the value is missing
 * @param words the arguments that give the option; they stay or go together
 */
public record Option(
    String name, @Nullable String value, List<String> words, Purpose purpose, Role role) {

  /** What running the command would do with the option's value. */
  public enum Role {
    NONE,
    INPUT,
    /** Another file or folder that is read, such as a header or a system root. */
    READS_PATH,
    /** A file or folder that is written. */
    OUTPUT,
    /** {@code @file}: more arguments. */
    RESPONSE_FILE,
    /** A plug-in, a program to run, or a file that can name one. */
    LOADS_CODE
  }

  /** The same option, spelled the same way, with another value. It must have one already. */
  public Option withValue(String replacement) {
    if (value == null) {
      throw new IllegalStateException(name + " has no value");
    }
    var changed = new ArrayList<>(words);
    String last = changed.removeLast();
    changed.add(last.substring(0, last.length() - value.length()) + replacement);
    return new Option(name, replacement, List.copyOf(changed), purpose, role);
  }

  /** The words, for reading; they are not quoted. */
  public String text() {
    return String.join(" ", words);
  }
}
