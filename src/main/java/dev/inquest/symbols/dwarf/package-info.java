/** DWARF 2 to 5: functions, inlined calls and lines, read one unit at a time. */
@NullMarked
package dev.inquest.symbols.dwarf;

import org.jspecify.annotations.NullMarked;
