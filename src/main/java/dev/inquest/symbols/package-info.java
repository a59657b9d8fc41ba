/**
 * Finds the files that describe a module, checks that they are of the same build, and names frames.
 */
@NullMarked
package dev.inquest.symbols;

import org.jspecify.annotations.NullMarked;
