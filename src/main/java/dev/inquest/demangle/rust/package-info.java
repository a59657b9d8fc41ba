/** Rust's v0 mangling. */
@NullMarked
package dev.inquest.demangle.rust;

import org.jspecify.annotations.NullMarked;
