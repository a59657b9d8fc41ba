package dev.inquest.dump.cause;

import org.jspecify.annotations.Nullable;

/**
 * A C++ exception.
 *
 * @param text what its {@code what()} gives, or the string that was thrown; null if it has none or
 *     the dump lacks it
 */
public record Thrown(String type, @Nullable String text, Library library) {
  static final int LONGEST_TEXT = 4096;

  public enum Library {
    GNU,
    LLVM,
    MICROSOFT
  }

  /** As its C++ runtime prints it, so that the dump and the log of one crash share a signature. */
  public String uncaught() {
    return switch (library) {
          case GNU -> "terminate called after throwing an instance of '" + type + "'";
          case LLVM -> "terminating due to uncaught exception of type " + type;
          case MICROSOFT -> "Unhandled C++ exception of type " + type;
        }
        + (text == null ? "" : ": " + text);
  }

  public String brief() {
    return text == null ? type : type + ": " + text;
  }
}
