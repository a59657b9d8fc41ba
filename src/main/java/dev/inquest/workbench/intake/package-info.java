/** Tells what each thing that a user gives is, and reads it into a case. */
@NullMarked
package dev.inquest.workbench.intake;

import org.jspecify.annotations.NullMarked;
