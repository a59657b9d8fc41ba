/** The command palette, the list of shortcuts and the About box. */
@NullMarked
package dev.inquest.ui.help;

import org.jspecify.annotations.NullMarked;
