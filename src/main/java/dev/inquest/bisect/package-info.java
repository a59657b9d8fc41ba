/** The engine of every search: runs, their journals, probes and verdicts. */
@NullMarked
package dev.inquest.bisect;

import org.jspecify.annotations.NullMarked;
