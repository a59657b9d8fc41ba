/** The selected frame's source, with who last changed each line. */
@NullMarked
package dev.inquest.ui.source;

import org.jspecify.annotations.NullMarked;
