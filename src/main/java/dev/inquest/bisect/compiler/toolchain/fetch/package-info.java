/** Gets compilers through the package managers that the user has, and keeps them in the cache. */
@NullMarked
package dev.inquest.bisect.compiler.toolchain.fetch;

import org.jspecify.annotations.NullMarked;
