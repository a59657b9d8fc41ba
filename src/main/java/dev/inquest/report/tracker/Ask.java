package dev.inquest.report.tracker;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.report.content.Material;

/** Something that maintainers ask reporters for. */
public enum Ask {
  SYMBOLS("A stack with names", "a stack with function names"),
  VERSION("The exact version", "the exact version"),
  COMMAND("The command line", "the command line"),
  REPRODUCER("A reproducer", "a source or IR file that reproduces it"),
  REDUCED("A reduced input", "a reduced input"),
  OTHER_VERSIONS("Other versions tried", "the result on a newer compiler"),
  GUILTY_PASS("The guilty pass", "the guilty pass");

  private final String label;
  private final String phrase;

  Ask(String label, String phrase) {
    this.label = label;
    this.phrase = phrase;
  }

  public String label() {
    return label;
  }

  public String phrase() {
    return phrase;
  }

  /** Whether it applies to this failure: a link has no stack, and only a compiler has passes. */
  public boolean appliesTo(Material material) {
    Failure failure = material.failure();
    return failure != null
        && switch (this) {
          case SYMBOLS ->
              failure.kind() != Failure.Kind.LINK_ERROR
                  && failure.kind() != Failure.Kind.WRONG_CODE;
          case VERSION -> failure.tool() != null && failure.kind() != Failure.Kind.SANITIZER;
          case COMMAND -> true;
          case REPRODUCER, REDUCED, OTHER_VERSIONS, GUILTY_PASS ->
              Trackers.isCompilersFault(failure);
        };
  }

  public boolean isMetBy(Material material) {
    Failure failure = material.failure();
    // Not blamedFrame(), which is null for a verifier's frame however well it is named.
    Frame blamed =
        failure == null || failure.blame() == null ? null : failure.frames().get(failure.blame());
    return switch (this) {
      case SYMBOLS -> blamed != null && blamed.function() != null;
      case VERSION ->
          material.subject().analysis().failures().stream()
              .anyMatch(each -> each.tool() != null && each.tool().version() != null);
      case COMMAND ->
          material.original() != null
              || material.bisection().isPresent()
              || !material.subject().analysis().commands().isEmpty();
      case REPRODUCER -> material.smallest() != null || !material.files().isEmpty();
      case REDUCED -> material.subject().results().stream().anyMatch(r -> r.reduced() != null);
      case OTHER_VERSIONS -> material.result(Space.TOOLCHAINS).isPresent();
      case GUILTY_PASS ->
          material.result(Space.PASSES).filter(SearchResult::provesCause).isPresent();
    };
  }
}
