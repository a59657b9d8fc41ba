/** Turns a command from a report into one that is safe to run on this machine. */
@NullMarked
package dev.inquest.bisect.compiler.local;

import org.jspecify.annotations.NullMarked;
