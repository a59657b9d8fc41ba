/** The crash reports of operating systems, and the sessions of debuggers. */
@NullMarked
package dev.inquest.text.platforms;

import org.jspecify.annotations.NullMarked;
