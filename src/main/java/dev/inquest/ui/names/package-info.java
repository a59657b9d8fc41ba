/** Names in the window. */
@NullMarked
package dev.inquest.ui.names;

import org.jspecify.annotations.NullMarked;
