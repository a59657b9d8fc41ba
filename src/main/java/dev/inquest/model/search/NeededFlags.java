package dev.inquest.model.search;

import java.util.List;

/**
 * The flags that a failure needs. Each is one option with its value.
 *
 * @param of how many were searched
 * @param keptValid those that only make the input valid, and stay in the command for that
 */
public record NeededFlags(Kind kind, List<String> needed, int of, List<String> keptValid)
    implements Conclusion {
  public enum Kind {
    FLAG,
    /** Of cmake or configure. */
    OPTION,
    /** From a command that works. */
    DIFFERENCE
  }
}
