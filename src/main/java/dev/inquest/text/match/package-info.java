/** Matching text in linear time. */
@NullMarked
package dev.inquest.text.match;

import org.jspecify.annotations.NullMarked;
