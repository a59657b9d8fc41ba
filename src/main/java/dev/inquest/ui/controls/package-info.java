/** Controls that several panes use. */
@NullMarked
package dev.inquest.ui.controls;

import org.jspecify.annotations.NullMarked;
