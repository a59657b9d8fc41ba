/** Reads the ELF cores that Linux, gdb and qemu write. */
@NullMarked
package dev.inquest.dump.core;

import org.jspecify.annotations.NullMarked;
