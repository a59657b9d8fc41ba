/** Turns minidumps and ELF cores into failures with a stack for every thread. */
@NullMarked
package dev.inquest.dump;

import org.jspecify.annotations.NullMarked;
