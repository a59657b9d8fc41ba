/** The search over a compiler's versions. */
@NullMarked
package dev.inquest.bisect.compiler.versions;

import org.jspecify.annotations.NullMarked;
