/** Ir in the window. */
@NullMarked
package dev.inquest.ui.ir;

import org.jspecify.annotations.NullMarked;
