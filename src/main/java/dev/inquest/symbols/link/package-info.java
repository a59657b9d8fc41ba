/** Who defines a symbol that did not link, or nearly does. */
@NullMarked
package dev.inquest.symbols.link;

import org.jspecify.annotations.NullMarked;
