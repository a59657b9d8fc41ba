/** Bisect in the window. */
@NullMarked
package dev.inquest.ui.bisect;

import org.jspecify.annotations.NullMarked;
