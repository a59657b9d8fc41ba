/** Investigate in the window. */
@NullMarked
package dev.inquest.ui.investigate;

import org.jspecify.annotations.NullMarked;
