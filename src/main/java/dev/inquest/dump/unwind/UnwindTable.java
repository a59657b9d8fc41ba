package dev.inquest.dump.unwind;

import org.jspecify.annotations.Nullable;

/** One module's rules for finding callers, in one format. */
interface UnwindTable {
  /**
   * Null when the table has no rule for the place. Throws {@code MalformedData} when the rule is
   * corrupt, or needs a register or memory that the dump lacks.
   *
   * @param base where the module was loaded
   */
  @Nullable Caller caller(Activation frame, long base);
}
