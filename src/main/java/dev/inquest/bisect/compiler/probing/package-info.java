/** Runs one compilation in a scratch folder, and judges it. */
@NullMarked
package dev.inquest.bisect.compiler.probing;

import org.jspecify.annotations.NullMarked;
