/**
 * Investigates a compiler's failure: which versions, flags, pass and part of the input cause it.
 */
@NullMarked
package dev.inquest.bisect.compiler;

import org.jspecify.annotations.NullMarked;
