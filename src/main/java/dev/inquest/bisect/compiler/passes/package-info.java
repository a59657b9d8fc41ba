/** Finds the part of an LLVM compiler, and the pass, that a failure comes from. */
@NullMarked
package dev.inquest.bisect.compiler.passes;

import org.jspecify.annotations.NullMarked;
