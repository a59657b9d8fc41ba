/** Dumps in the window. */
@NullMarked
package dev.inquest.ui.dumps;

import org.jspecify.annotations.NullMarked;
