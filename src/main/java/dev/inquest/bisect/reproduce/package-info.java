/** Tries the code of an issue on every version: does it still fail, and since which release? */
@NullMarked
package dev.inquest.bisect.reproduce;

import org.jspecify.annotations.NullMarked;
