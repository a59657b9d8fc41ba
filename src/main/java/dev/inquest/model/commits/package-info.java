/** What a search over commits is asked to do, and where it stands. */
@NullMarked
package dev.inquest.model.commits;

import org.jspecify.annotations.NullMarked;
