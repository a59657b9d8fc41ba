/** Where symbols are kept: folders, stores, servers and the cache. */
@NullMarked
package dev.inquest.symbols.store;

import org.jspecify.annotations.NullMarked;
