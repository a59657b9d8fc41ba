/** The settings dialog. */
@NullMarked
package dev.inquest.ui.settings;

import org.jspecify.annotations.NullMarked;
