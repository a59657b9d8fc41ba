package dev.inquest.report.share;

import dev.inquest.report.redact.Form;
import dev.inquest.source.Language;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text that belongs to a case: an input, or a file that a search made.
 *
 * @param name safe as a file's name, and unique in its export
 * @param input the name of the input that it is
 * @param path where it is on this machine
 * @param text null when it is too large for this export
 */
public record Attachment(
    Role role, String name, @Nullable String input, @Nullable String path, @Nullable String text) {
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
    IR_AFTER
  }

  /** Pasted IR has no name that would tell it from C. */
  Form form() {
    Language language = Language.of(name);
    if (role == Role.SCRIPT) {
      return Form.SCRIPT;
    } else if (language == Language.LLVM_IR || (role != Role.LOG && isIr())) {
      return new Form.Source(Language.LLVM_IR);
    }
    return role == Role.LOG ? Form.TEXT : new Form.Source(language);
  }

  private boolean isIr() {
    return text != null && IR.matcher(text).lookingAt();
  }
}
