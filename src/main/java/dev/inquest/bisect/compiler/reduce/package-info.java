/** Shrinks a failing input with the user's llvm-reduce or C-Vise. */
@NullMarked
package dev.inquest.bisect.compiler.reduce;

import org.jspecify.annotations.NullMarked;
