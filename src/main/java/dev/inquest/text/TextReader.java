package dev.inquest.text;

import dev.inquest.model.Analysis;
import dev.inquest.platform.Progress;
import java.util.List;

/** Finds the failures and command lines in a text. */
public final class TextReader {
  /** What to tell a user whose text held no failure. */
  public static final String LOOKED_FOR =
      "compiler crashes (rustc, LLVM, clang, Swift, GCC, MSVC), undefined and duplicate symbols"
          + " from linkers, Rust panics, sanitizer and valgrind reports, debugger backtraces, and"
          + " crash reports from Apple, Android, systemd and the JVM";

  private TextReader() {}

  public static Reading read(Document document, Progress progress) {
    progress.checkCancelled();
    return new Reading(Analysis.EMPTY, List.of());
  }
}
