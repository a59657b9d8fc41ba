package dev.inquest.model;

import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.ProbeResult;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a search ended.
 *
 * @param conclusions what it established, the answer first
 * @param culprit a commit's full hash, a version, or a pass and what it ran on
 * @param candidates when ambiguous, every point that is still possible
 * @param needed the arguments that matter
 * @param reduced the reduced file's path
 * @param commits the culprit or the candidates of a search over commits
 * @param command the smallest command known to fail
 * @param artifacts texts that the search captured, such as the IR before a pass
 */
public record SearchResult(
    String run,
    Space space,
    Outcome outcome,
    List<Conclusion> conclusions,
    @Nullable String culprit,
    List<String> candidates,
    List<String> needed,
    @Nullable String reduced,
    List<ProbeResult> probes,
    List<Commit> commits,
    @Nullable Invocation command,
    List<Artifact> artifacts) {

  /** Whether it names a commit that has not been confirmed. */
  public boolean isProvisional() {
    return conclusion(CommitConclusion.Culprit.class).filter(c -> c.provisional()).isPresent();
  }

  /** Whether it has found the pass, or the commit, that is at fault. */
  public boolean provesCause() {
    return outcome == Outcome.FOUND
        && (space == Space.PASSES || (space == Space.COMMITS && !isProvisional()));
  }

  public enum Space {
    COMMITS,
    TOOLCHAINS,
    FLAGS,
    PASSES,
    INPUT;

    /** The searches of a whole investigation, in their order. */
    public static final List<Space> OF_A_COMPILER = List.of(TOOLCHAINS, FLAGS, PASSES, INPUT);
  }

  public <T extends Conclusion> Optional<T> conclusion(Class<T> type) {
    return conclusions.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  public SearchResult with(List<Conclusion> otherConclusions, List<Artifact> otherArtifacts) {
    return new SearchResult(
        run,
        space,
        outcome,
        List.copyOf(otherConclusions),
        culprit,
        candidates,
        needed,
        reduced,
        probes,
        commits,
        command,
        List.copyOf(otherArtifacts));
  }

  public enum Outcome {
    FOUND,
    AMBIGUOUS,
    NOT_REPRODUCED,
    STOPPED,
    /** The program that behaves wrongly is itself at fault. */
    UNDEFINED_BEHAVIOUR
  }

  /** A file that a search made, in the run's folder. */
  public record Artifact(Role role, String title, String path) {
    public enum Role {
      IR_BEFORE,
      IR_AFTER,
      /** Other IR that the result's command takes. */
      IR_INPUT,
      REDUCED,
      /** The input that the search ran on. */
      INPUT,
      /** A file of the user's that the input included. */
      READ_OUTSIDE,
      DIFF,
      LOG,
      /** What the compiler says of its version. */
      VERSION
    }

    public boolean holdsIr() {
      return path.endsWith(".ll") || path.endsWith(".mir");
    }
  }
}
