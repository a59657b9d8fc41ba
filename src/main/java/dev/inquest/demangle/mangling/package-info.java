/** What the demanglers share: their input, their output and their limits. */
@NullMarked
package dev.inquest.demangle.mangling;

import org.jspecify.annotations.NullMarked;
