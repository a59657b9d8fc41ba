/** Undoes what terminals, loggers, mail and trackers do to text, before any dialect sees it. */
@NullMarked
package dev.inquest.text.clean;

import org.jspecify.annotations.NullMarked;
