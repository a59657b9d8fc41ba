package dev.inquest.demangle.spelling;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a name. Text that is no C++ or Rust name is a path of one part.
 *
 * @param lead such as "vtable for ", or empty
 * @param type what is declared in front of the name: access, return type and calling convention
 * @param path the scopes, and last the name itself
 * @param parameters null when the text has no parameter list
 * @param qualifiers what follows the parameters, such as "const &"
 * @param suffix such as ".cold.1", or empty
 */
public record NameParts(
    String lead,
    String type,
    List<NameComponent> path,
    @Nullable List<String> parameters,
    String qualifiers,
    String suffix) {

  public NameComponent name() {
    return path.getLast();
  }
}
