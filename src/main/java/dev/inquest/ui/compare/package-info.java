/** Compare in the window. */
@NullMarked
package dev.inquest.ui.compare;

import org.jspecify.annotations.NullMarked;
