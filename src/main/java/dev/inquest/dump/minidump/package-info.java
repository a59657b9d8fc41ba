/** Reads the minidumps of Windows, Breakpad, Crashpad and lldb. */
@NullMarked
package dev.inquest.dump.minidump;

import org.jspecify.annotations.NullMarked;
