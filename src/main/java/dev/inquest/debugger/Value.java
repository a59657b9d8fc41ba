package dev.inquest.debugger;

import dev.inquest.model.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A variable, a part of one or the result of an expression, as the debugger prints it on one line.
 *
 * @param address what a pointer points to, and else where the value lies
 * @param handle by which its parts are asked for; 0 if it has none
 */
public record Value(
    String name, String type, String value, boolean argument, @Nullable Long address, int handle) {
  public Variable variable() {
    return new Variable(name, type, value);
  }
}
