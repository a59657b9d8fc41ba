/** The search over commits in the window, and the view of probes that every search shares. */
@NullMarked
package dev.inquest.ui.bisect;

import org.jspecify.annotations.NullMarked;
