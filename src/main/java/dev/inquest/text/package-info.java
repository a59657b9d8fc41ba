/** Reads failures and command lines out of text, as people really paste it. */
@NullMarked
package dev.inquest.text;

import org.jspecify.annotations.NullMarked;
