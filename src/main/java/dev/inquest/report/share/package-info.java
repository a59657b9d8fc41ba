/**
 * What of a case may leave this machine, and the zip and the {@code .inquest} file that carry it.
 */
@NullMarked
package dev.inquest.report.share;

import org.jspecify.annotations.NullMarked;
