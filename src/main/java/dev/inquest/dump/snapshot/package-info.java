/** What a dump holds, whichever format it came in. */
@NullMarked
package dev.inquest.dump.snapshot;

import org.jspecify.annotations.NullMarked;
