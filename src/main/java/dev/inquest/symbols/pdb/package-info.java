/** Microsoft's program databases: procedures, lines, inline sites and public symbols. */
@NullMarked
package dev.inquest.symbols.pdb;

import org.jspecify.annotations.NullMarked;
