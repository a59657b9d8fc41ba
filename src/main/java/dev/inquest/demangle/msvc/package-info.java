/** Microsoft's C++ mangling, which is read into a tree and then printed. */
@NullMarked
package dev.inquest.demangle.msvc;

import org.jspecify.annotations.NullMarked;
