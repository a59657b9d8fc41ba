/** What programs, their runtimes, sanitizers and the system print when a program crashes. */
@NullMarked
package dev.inquest.text.programs;

import org.jspecify.annotations.NullMarked;
