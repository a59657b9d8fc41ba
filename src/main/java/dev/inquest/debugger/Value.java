package dev.inquest.debugger;

import dev.inquest.model.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A variable, a part of one or the result of an expression, as the debugger prints it on one line.
 *
 * @param address the target of a pointer; for any other value, its own address
 * @param handle identifies it when its fields or elements are asked for; 0 if it has none
 */
public record Value(
    String name, String type, String value, boolean argument, @Nullable Long address, int handle) {
  public Variable variable() {
    return new Variable(name, type, value);
  }
}
