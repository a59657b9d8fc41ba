/** The one bounds-checked reader over a mapped file. */
@NullMarked
package dev.inquest.binary;

import org.jspecify.annotations.NullMarked;
