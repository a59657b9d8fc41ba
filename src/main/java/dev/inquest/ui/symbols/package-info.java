/** Symbols in the window. */
@NullMarked
package dev.inquest.ui.symbols;

import org.jspecify.annotations.NullMarked;
