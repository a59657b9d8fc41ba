/** Why a process died or stands still, read from its registers and memory. */
@NullMarked
package dev.inquest.dump.cause;

import org.jspecify.annotations.NullMarked;
