/** Makes source smaller for as long as a test still holds. It knows nothing of what is tested. */
@NullMarked
package dev.inquest.reduce;

import org.jspecify.annotations.NullMarked;
