/** The Threads pane, with registers, and the Files pane. */
@NullMarked
package dev.inquest.ui.dumps;

import org.jspecify.annotations.NullMarked;
