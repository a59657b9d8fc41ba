/** A report before it has a markup, and the markups. Only they escape, so every text stays text. */
@NullMarked
package dev.inquest.report.page;

import org.jspecify.annotations.NullMarked;
