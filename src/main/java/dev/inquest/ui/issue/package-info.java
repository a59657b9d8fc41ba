/** From a pasted issue to its verdict. */
@NullMarked
package dev.inquest.ui.issue;

import org.jspecify.annotations.NullMarked;
