/** Takes demangled text apart, whichever tool wrote it. */
@NullMarked
package dev.inquest.demangle.spelling;

import org.jspecify.annotations.NullMarked;
