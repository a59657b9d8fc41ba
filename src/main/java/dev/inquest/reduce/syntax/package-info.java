/** Source as tokens, declarations and trees, and edits to it. */
@NullMarked
package dev.inquest.reduce.syntax;

import org.jspecify.annotations.NullMarked;
