/** The search for the commit that brought a failure in, or fixed it. */
@NullMarked
package dev.inquest.bisect.commits;

import org.jspecify.annotations.NullMarked;
