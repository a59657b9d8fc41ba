/** The Modules pane, and the choice of where symbols come from. */
@NullMarked
package dev.inquest.ui.symbols;

import org.jspecify.annotations.NullMarked;
