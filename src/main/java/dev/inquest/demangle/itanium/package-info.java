/** The Itanium C++ ABI's mangling, which is read into a tree and then printed. */
@NullMarked
package dev.inquest.demangle.itanium;

import org.jspecify.annotations.NullMarked;
