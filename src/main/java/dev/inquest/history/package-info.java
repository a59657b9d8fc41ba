/** Git repositories: reading the user's without changing them, and private clones to build in. */
@NullMarked
package dev.inquest.history;

import org.jspecify.annotations.NullMarked;
