/** Breakpad's text symbol files. */
@NullMarked
package dev.inquest.symbols.breakpad;

import org.jspecify.annotations.NullMarked;
