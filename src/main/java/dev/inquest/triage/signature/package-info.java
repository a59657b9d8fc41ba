/** Reduces a failure to what stays the same when its bug strikes again. */
@NullMarked
package dev.inquest.triage.signature;

import org.jspecify.annotations.NullMarked;
