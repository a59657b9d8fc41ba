/** Reads one line as a stack frame, in any of the layouts that tools print. */
@NullMarked
package dev.inquest.text.frames;

import org.jspecify.annotations.NullMarked;
