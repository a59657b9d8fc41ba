/** The entry point, which wires the packages together. */
@NullMarked
package dev.inquest.app;

import org.jspecify.annotations.NullMarked;
