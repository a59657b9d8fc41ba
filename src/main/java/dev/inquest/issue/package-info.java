/** From the text of a bug report to its source files, and the commands that may reproduce it. */
@NullMarked
package dev.inquest.issue;

import org.jspecify.annotations.NullMarked;
