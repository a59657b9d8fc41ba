/** The window, put together from the shell and one package for each feature. */
@NullMarked
package dev.inquest.ui;

import org.jspecify.annotations.NullMarked;
