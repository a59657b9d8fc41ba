/** Finding and reading the source that a frame points to. */
@NullMarked
package dev.inquest.source;

import org.jspecify.annotations.NullMarked;
