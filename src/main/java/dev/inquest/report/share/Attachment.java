package dev.inquest.report.share;

import dev.inquest.report.redact.Redactor;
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
  public enum Role {
    LOG,
    SCRIPT,
    SOURCE,
    /** The copy of a source that a search ran on. */
    TRIED,
    REDUCED,
    IR_BEFORE,
    IR_AFTER;

    Redactor.Form form() {
      return switch (this) {
        case LOG -> Redactor.Form.TEXT;
        case SCRIPT -> Redactor.Form.SCRIPT;
        default -> Redactor.Form.SOURCE;
      };
    }
  }
}
