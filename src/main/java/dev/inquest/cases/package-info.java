/** Saved investigations: the store, search, duplicates, and the portable {@code .inquest} file. */
@NullMarked
package dev.inquest.cases;

import org.jspecify.annotations.NullMarked;
