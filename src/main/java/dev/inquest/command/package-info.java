/**
 * Splits, recognises, explains, compares and checks the command lines of compilers and build tools.
 */
@NullMarked
package dev.inquest.command;

import org.jspecify.annotations.NullMarked;
