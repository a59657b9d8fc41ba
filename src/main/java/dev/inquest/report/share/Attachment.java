package dev.inquest.report.share;

import dev.inquest.model.ForeignPaths;
import dev.inquest.report.redact.TextKind;
import dev.inquest.source.Language;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text that belongs to a case: an input, or a file that a search made.
 *
 * @param name redacted, safe as a relative path, and unique in its export
 * @param given the name by which the case's commands know it
 * @param input the name of the input that it is
 * @param path where it is on this machine
 * @param text null when it is too large for this export
 */
public record Attachment(
    Role role,
    String name,
    String given,
    @Nullable String input,
    @Nullable String path,
    @Nullable String text) {
  private static final Pattern IR =
      Pattern.compile("\\s*+(?:[;@%]|source_filename |target |de(?:fine|clare) [^\\n]*@)");

  public enum Role {
    LOG,
    SCRIPT,
    SOURCE,
    /** The copy of a source that a search ran on. */
    TRIED,
    REDUCED,
    IR_BEFORE,
    IR_AFTER,
    /** What the compiler of a search says of its version. */
    VERSION
  }

  Attachment as(String otherName, @Nullable String otherText) {
    return new Attachment(role, otherName, given, input, path, otherText);
  }

  boolean isNamedBy(String argument) {
    return argument.equals(given)
        || ForeignPaths.fileName(argument).equals(given)
        || (role == Role.SOURCE
            && ForeignPaths.fileName(argument).equals(ForeignPaths.fileName(given)));
  }

  /** Pasted IR has no name that would tell it from C. */
  public boolean isIr() {
    return Language.of(name) == Language.LLVM_IR
        || (role != Role.LOG && text != null && IR.matcher(text).lookingAt());
  }

  TextKind form() {
    if (role == Role.SCRIPT) {
      return TextKind.SCRIPT;
    } else if (isIr()) {
      return new TextKind.Source(Language.LLVM_IR);
    }
    return role == Role.LOG || role == Role.VERSION
        ? TextKind.TEXT
        : new TextKind.Source(Language.of(name));
  }
}
