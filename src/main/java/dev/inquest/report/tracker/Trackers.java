package dev.inquest.report.tracker;

import dev.inquest.model.Failure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every tracker. */
public final class Trackers {
  public static final Tracker GITHUB = new GitHub();
  public static final Tracker HTML = new WebPage();

  /** For the issue that a case came from. The others are for a new one. */
  public static final Tracker COMMENT = new Comment();

  public static final List<Tracker> ALL =
      List.of(
          GITHUB,
          new Llvm(),
          new Rust(),
          new Clippy(),
          new Swift(),
          new GccBugzilla(),
          new Bugzilla(),
          new Jira(),
          HTML);

  private Trackers() {}

  public static Optional<Tracker> named(String id) {
    return Stream.concat(ALL.stream(), Stream.of(COMMENT))
        .filter(tracker -> tracker.id().equalsIgnoreCase(id))
        .findFirst();
  }

  /** A hang has a tool only when it is a compiler's. */
  static boolean isCompilersFault(Failure failure) {
    return failure.kind() == Failure.Kind.COMPILER_CRASH
        || failure.kind() == Failure.Kind.WRONG_CODE
        || (failure.kind() == Failure.Kind.HANG && failure.tool() != null);
  }

  /** Where the failure most likely belongs. A failed link is rarely the linker's fault. */
  public static Tracker suiting(@Nullable Failure failure) {
    if (failure == null || failure.tool() == null || !isCompilersFault(failure)) {
      return GITHUB;
    }
    String id =
        switch (failure.tool().name()) {
          case "clang", "flang", "opt", "llc", "lld", "llvm", "clangd", "clang-tidy", "mlir-opt" ->
              "llvm";
          // Its form is for an internal error.
          case "rustc", "rustdoc" ->
              failure.kind() == Failure.Kind.COMPILER_CRASH ? "rust" : "github";
          default -> failure.tool().name();
        };
    return named(id).orElse(GITHUB);
  }
}
