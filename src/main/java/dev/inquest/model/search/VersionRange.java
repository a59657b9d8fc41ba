package dev.inquest.model.search;

import org.jspecify.annotations.Nullable;

/**
 * Which versions of a compiler fail. A change lies somewhere between two versions that were tried.
 *
 * @param lastGood the newest that is good and older than all that fail
 * @param fixedIn the oldest that is good and newer than all that are known to fail
 * @param reported the version of the report, when it is newer than {@code lastBad}
 * @param regressedIn the release that brought the failure, if none between was left untried
 * @param fixRelease the release that fixed it, on the same terms
 */
public record VersionRange(
    String tool,
    String oldest,
    @Nullable String lastGood,
    String firstBad,
    String lastBad,
    @Nullable String reported,
    @Nullable String fixedIn,
    String newest,
    @Nullable String regressedIn,
    @Nullable String fixRelease)
    implements Conclusion {}
