/** Reads what people say: one tokeniser, and the table of cues in {@code cues.rules}. */
@NullMarked
package dev.inquest.triage.prose;

import org.jspecify.annotations.NullMarked;
