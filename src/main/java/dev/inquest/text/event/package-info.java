/** Gathers lines into events, and turns the events into failures. */
@NullMarked
package dev.inquest.text.event;

import org.jspecify.annotations.NullMarked;
