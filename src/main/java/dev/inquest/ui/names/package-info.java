/** The Name pane and the Demangle tool. */
@NullMarked
package dev.inquest.ui.names;

import org.jspecify.annotations.NullMarked;
