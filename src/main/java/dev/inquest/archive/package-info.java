/** Unpacks archives and compressed files from strangers, within one folder and within limits. */
@NullMarked
package dev.inquest.archive;

import org.jspecify.annotations.NullMarked;
