/** One file for each place that a report can go to. */
@NullMarked
package dev.inquest.report.tracker;

import org.jspecify.annotations.NullMarked;
