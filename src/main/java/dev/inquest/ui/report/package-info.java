/** Report in the window. */
@NullMarked
package dev.inquest.ui.report;

import org.jspecify.annotations.NullMarked;
