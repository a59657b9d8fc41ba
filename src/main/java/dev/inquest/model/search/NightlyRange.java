package dev.inquest.model.search;

import org.jspecify.annotations.Nullable;

/**
 * The nightlies of rustc between which a failure came. Days between them had no nightly, or one
 * that could not be judged.
 */
public record NightlyRange(
    String good, String bad, @Nullable String goodCommit, @Nullable String badCommit)
    implements Conclusion {}
