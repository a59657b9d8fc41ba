/** What every debug format answers with, and the tables that they share. */
@NullMarked
package dev.inquest.symbols.lookup;

import org.jspecify.annotations.NullMarked;
