/** Finding text in the open case. */
@NullMarked
package dev.inquest.ui.search;

import org.jspecify.annotations.NullMarked;
