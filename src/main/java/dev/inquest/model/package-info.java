/** Immutable records that every other package shares. */
@NullMarked
package dev.inquest.model;

import org.jspecify.annotations.NullMarked;
