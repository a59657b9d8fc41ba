/** The input as it was given, a page at a time. */
@NullMarked
package dev.inquest.ui.original;

import org.jspecify.annotations.NullMarked;
