/** Inquest's own reports, so that one which comes back from a tracker is the same bug. */
@NullMarked
package dev.inquest.text.inquest;

import org.jspecify.annotations.NullMarked;
