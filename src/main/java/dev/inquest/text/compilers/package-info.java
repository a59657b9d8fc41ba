/** What compilers print when they crash. */
@NullMarked
package dev.inquest.text.compilers;

import org.jspecify.annotations.NullMarked;
