/** Puts the conclusions of searches into words. */
@NullMarked
package dev.inquest.report.search;

import org.jspecify.annotations.NullMarked;
