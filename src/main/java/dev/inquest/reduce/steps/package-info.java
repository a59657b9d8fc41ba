/** The edits that are worth trying. None has to be right: the test decides. */
@NullMarked
package dev.inquest.reduce.steps;

import org.jspecify.annotations.NullMarked;
