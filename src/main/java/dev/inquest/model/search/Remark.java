package dev.inquest.model.search;

import java.util.Arrays;
import java.util.List;

/** A caveat or a piece of advice beside the answer of a search on a compiler. */
public record Remark(Kind kind, List<String> values) implements Conclusion {
  /** A constant's comment lists the values that its remark takes. */
  public enum Kind {
    /** The compiler, the option. */
    OPTION_LEFT_OUT,
    /** The compiler, the option, its older spelling. */
    OPTION_RESPELLED,
    NEEDS_VERIFIER,
    VERIFIER_CONFIRMS,
    /** The compiler that was chosen, the one that fails. */
    OTHER_VERSION_USED,
    /** The input. */
    ONE_INPUT_FAILS,
    /** Failures, runs, repeats. */
    FLAKY,
    /** Failures, runs. */
    TOO_FLAKY,
    ADOPTED,
    /** A version. */
    PASSES_IN_BETWEEN,
    NOT_COMPARABLE,
    /** Some versions, and the one that they were compared with. */
    MAY_BE_ANOTHER_BUG,
    NEEDS_RUSTC_LINE,
    MAY_NEED_OTHER_FILES,
    /** The compiler. */
    NOT_INSTALLED,
    /** The compiler and its version. */
    REPORTED_NOT_TRIED,
    /** Why not. */
    NOT_FETCHED,
    SAME_FLAGS,
    FAILS_WITH_OTHER_FLAGS,
    ANSWER_NOT_REPEATED,
    /** The first and last limit. */
    PASS_AMONG,
    NOT_UNDER_LIMIT,
    /** What the compiler did. */
    NO_IR,
    NEEDS_CODEGEN_UNITS,
    NEEDS_OPTS_OWN_WORK,
    /** LLVM's major version. */
    INSTALL_OPT,
    /** The first failure. */
    FOLLOWS_FROM_BROKEN_IR,
    /** The first failure. */
    MAY_FOLLOW_FROM_BROKEN_IR,
    NEEDS_WHOLE_PIPELINE,
    NO_OPT_LINE,
    NOT_ONE_INPUT,
    NEEDS_ITS_FILES,
    /** The reducer, its package. */
    INSTALL_REDUCER,
    /** The reducer, why. */
    REDUCER_GAVE_UP,
    ASK_FOR_PREPROCESSED,
    /** The compilers. */
    FAILS_WITH_OTHERS,
    /** What was held back. */
    MAY_NEED_HELD,
    MAY_NEED_LINKING,
    /** The version. */
    INSTALL_REPORTED,
    MAY_NEED_ASSERTIONS,
    MAY_NEED_VERIFIER,
    /** A vendor's option, upstream's. */
    UPSTREAM_SPELLING,
    MAY_NEED_COLD_SPLIT,
    MAY_NEED_VENDOR_PASS,
    NO_REFERENCE,
    /** The first error. */
    DOES_NOT_BUILD,
    /** Seconds. */
    DOES_NOT_END,
    NOT_REPEATABLE,
    SAFE_RUST,
    NOT_SANITIZED,
    /** Their options. */
    SANITIZERS_QUIET,
    MAY_BE_ROUNDING,
    NO_SINGLE_FILE,
    NOT_FILE_BY_ITSELF,
    NO_OPTIONAL_PASS,
    /** The compiler. */
    WRONG_WITH_GOOD_BACK_END,
    WRONG_WITHOUT_OPTIMISATION,
    MAY_ONLY_EXPOSE,
    /** The compiler. */
    RIGHT_WITH_GOOD_BACK_END,
    RIGHT_WITHOUT_OPTIMISATION,
    /** The option. */
    CURED_BY,
    /** The options. */
    CURED_BY_ANY,
    NO_SWITCH_CURES,
    NO_REFERENCE_TO_REDUCE_BY
  }

  public static Remark of(Kind kind, Object... values) {
    return new Remark(kind, Arrays.stream(values).map(String::valueOf).toList());
  }
}
