package dev.inquest.binary;

import dev.inquest.platform.UserError;

/** A file is cut short or does not follow its format. */
public final class MalformedData extends UserError {
  public MalformedData(String message) {
    super(message);
  }
}
