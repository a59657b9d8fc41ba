/** Failures and stacks as plain text, in the layout that {@code InquestReports} reads back. */
@NullMarked
package dev.inquest.report.plain;

import org.jspecify.annotations.NullMarked;
