/** The machine code, registers and stack words of a frame, for a reader. */
@NullMarked
package dev.inquest.dump.code;

import org.jspecify.annotations.NullMarked;
