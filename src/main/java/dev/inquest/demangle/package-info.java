/** Finds mangled names, demangles them, and gives their full, short and canonical forms. */
@NullMarked
package dev.inquest.demangle;

import org.jspecify.annotations.NullMarked;
