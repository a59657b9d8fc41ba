/** Ranks the commits of a range by what a failure says, before anything is built. */
@NullMarked
package dev.inquest.bisect.suspects;

import org.jspecify.annotations.NullMarked;
