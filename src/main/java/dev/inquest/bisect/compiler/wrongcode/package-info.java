/** Builds and runs a program, to judge the compiler by what the program does. */
@NullMarked
package dev.inquest.bisect.compiler.wrongcode;

import org.jspecify.annotations.NullMarked;
