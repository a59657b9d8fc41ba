package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/**
 * One thing that the user gave, and what was made of it.
 *
 * @param name unique within its case; spans refer to it
 * @param path the file on this machine; null for pasted text
 * @param text the text itself, when it is small enough to keep with the case
 * @param summary what was made of it, in a few words
 */
public record Input(
    String name,
    Kind kind,
    @Nullable String path,
    @Nullable String text,
    long size,
    String summary) {
  public enum Kind {
    TEXT,
    DUMP,
    /** An executable, library or debug file. */
    BINARY,
    IR,
    SOURCE,
    /** The script of a compiler's reproducer. It is read, never run. */
    SCRIPT,
    /** A folder or an archive. What it holds follows it, as inputs of their own. */
    CONTAINER,
    UNKNOWN;

    public boolean isText() {
      return this == TEXT || this == IR || this == SOURCE || this == SCRIPT;
    }
  }

  public Input readAs(Kind newKind, String newSummary) {
    return new Input(name, newKind, path, text, size, newSummary);
  }
}
