/** What linkers print about undefined and duplicate symbols. */
@NullMarked
package dev.inquest.text.linkers;

import org.jspecify.annotations.NullMarked;
