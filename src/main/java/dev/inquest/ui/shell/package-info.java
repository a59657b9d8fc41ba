/**
 * What the window's features share: the open case and its selection, panes, actions and background
 * work.
 */
@NullMarked
package dev.inquest.ui.shell;

import org.jspecify.annotations.NullMarked;
