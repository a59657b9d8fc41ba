/** The compilers that are installed on this machine. */
@NullMarked
package dev.inquest.bisect.compiler.toolchain;

import org.jspecify.annotations.NullMarked;
