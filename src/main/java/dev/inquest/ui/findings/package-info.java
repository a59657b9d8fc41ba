/** What a triager should know, and what to do about it. */
@NullMarked
package dev.inquest.ui.findings;

import org.jspecify.annotations.NullMarked;
