/** The Report pane and the Export menu. */
@NullMarked
package dev.inquest.ui.report;

import org.jspecify.annotations.NullMarked;
