/**
 * Reads LLVM IR and MIR as text, whole or in fragments, for showing and finding one's way in it.
 */
@NullMarked
package dev.inquest.ir;

import org.jspecify.annotations.NullMarked;
