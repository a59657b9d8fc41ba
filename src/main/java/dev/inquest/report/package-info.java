/** What Inquest prints and exports: JSON, plain text, a report for each tracker, and redaction. */
@NullMarked
package dev.inquest.report;

import org.jspecify.annotations.NullMarked;
