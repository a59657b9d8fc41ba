/** Finds a thread's callers: by unwind tables, else by frame pointers, else by a scan. */
@NullMarked
package dev.inquest.dump.unwind;

import org.jspecify.annotations.NullMarked;
