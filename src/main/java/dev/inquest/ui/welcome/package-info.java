/** The first screen. */
@NullMarked
package dev.inquest.ui.welcome;

import org.jspecify.annotations.NullMarked;
