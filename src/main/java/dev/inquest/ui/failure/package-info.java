/** The selected failure: its headline and its frames. */
@NullMarked
package dev.inquest.ui.failure;

import org.jspecify.annotations.NullMarked;
