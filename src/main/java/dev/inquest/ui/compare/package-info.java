/** The Command pane, and two failures side by side. */
@NullMarked
package dev.inquest.ui.compare;

import org.jspecify.annotations.NullMarked;
