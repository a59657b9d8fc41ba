package dev.inquest.model.search;

import org.jspecify.annotations.Nullable;

/**
 * What a reduction reached.
 *
 * @param failsOn the version that shows the failure on the result
 * @param checkedOn the version that says whether it is valid, if there is one
 * @param tests how many candidates were tried
 */
public record Reduced(
    InputSize from,
    InputSize to,
    Ending ending,
    String failsOn,
    Validity validity,
    @Nullable String checkedOn,
    int tests)
    implements Conclusion {
  public enum Ending {
    FINISHED,
    /** Every smaller candidate lost the failure, or was not valid. */
    NEEDS_ALL,
    OUT_OF_TIME,
    STOPPED
  }

  public enum Validity {
    /** The other version passes on it. */
    PASSES,
    /** The input is invalid, and the other version finds no new kind of error in the result. */
    NO_NEW_ERROR,
    /** The failing version finds no new kind of error, as far as it gets. */
    UNCHECKED
  }
}
