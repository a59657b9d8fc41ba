/** Runs the user's own program from the window. */
@NullMarked
package dev.inquest.ui.run;

import org.jspecify.annotations.NullMarked;
