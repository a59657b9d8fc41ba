package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.Program;
import dev.inquest.bisect.compiler.local.Compilation;
import org.jspecify.annotations.Nullable;

/**
 * How wrong code is told from right. Without a reference or an expected output, right is what the
 * same compiler builds without optimisation.
 *
 * @param reference a command that builds the program rightly
 */
public record RunPlan(
    Program program, @Nullable Compilation reference, @Nullable String expectedOutput) {
  /** On the run's own copies of the inputs. */
  public RunPlan on(Compilation copies) {
    return reference == null
        ? this
        : new RunPlan(
            program, reference.withInputs(copies.inputs()).with(copies.staging()), expectedOutput);
  }
}
