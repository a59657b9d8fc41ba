/** Tells a program's own frames from crash handling, libraries, start-up and recursion. */
@NullMarked
package dev.inquest.triage.stack;

import org.jspecify.annotations.NullMarked;
