/** The use cases that the window and the command line share. */
@NullMarked
package dev.inquest.workbench;

import org.jspecify.annotations.NullMarked;
