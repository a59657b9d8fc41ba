/**
 * Drives the user's gdb or lldb. Both embed Python, so one script, {@code driver.py}, holds the
 * logic, and a half for each debugger holds the calls.
 */
@NullMarked
package dev.inquest.debugger;

import org.jspecify.annotations.NullMarked;
