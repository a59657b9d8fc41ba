package dev.inquest.model.search;

import dev.inquest.model.Invocation;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a built program did.
 *
 * @param commands those that build it, and then the one that runs it
 * @param output its standard output
 * @param status null when it did not end
 * @param signal the one that killed it
 */
public record Behaviour(
    List<Invocation> commands, String output, @Nullable Integer status, @Nullable String signal) {
  /** Line ends and trailing space differ between systems and editors, and mean nothing. */
  public boolean isLike(Behaviour other) {
    return Objects.equals(status, other.status) && lines().equals(other.lines());
  }

  public List<String> lines() {
    return output.stripTrailing().lines().map(String::stripTrailing).toList();
  }

  /** The index of the first line that differs; -1 when none does. */
  public int firstDifference(Behaviour other) {
    return Arrays.mismatch(lines().toArray(), other.lines().toArray());
  }

  /** Such as "exits with 1". */
  public String ending() {
    return status == null
        ? "does not end"
        : signal != null ? "dies of " + signal : "exits with " + status;
  }

  /** How it differs from {@code other}, such as "prints “3” and exits with 1". */
  public String against(Behaviour other) {
    int line = firstDifference(other);
    boolean endsOtherwise = !Objects.equals(status, other.status);
    if (line < 0 || (line >= lines().size() && endsOtherwise)) {
      return ending();
    }
    String text = line < lines().size() ? lines().get(line) : null;
    return (text == null
            ? "prints less"
            : "prints “" + text.substring(0, Math.min(text.length(), 80)) + "”")
        + (endsOtherwise ? " and " + ending() : "");
  }

  public Behaviour with(List<Invocation> otherCommands) {
    return new Behaviour(otherCommands, output, status, signal);
  }
}
