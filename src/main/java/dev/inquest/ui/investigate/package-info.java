/** Reproducing a compiler's failure, and following the searches on it. */
@NullMarked
package dev.inquest.ui.investigate;

import org.jspecify.annotations.NullMarked;
