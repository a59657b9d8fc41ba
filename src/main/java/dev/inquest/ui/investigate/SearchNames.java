package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult.Space;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** What the window calls the searches. */
final class SearchNames {
  private SearchNames() {}

  static String id(Space space) {
    return space.name().toLowerCase(Locale.ROOT);
  }

  static String heading(Space space) {
    return switch (space) {
      case TOOLCHAINS -> "Versions";
      case PASSES -> "Pass";
      default -> StringUtils.capitalize(id(space));
    };
  }

  /** For a dialog, and for the menu item and button that open it. */
  static String title(List<Space> steps) {
    if (steps.size() != 1) {
      return steps.isEmpty() ? "Reproduce" : "Investigate";
    }
    return switch (steps.getFirst()) {
      case FLAGS -> "Find the Flags";
      case PASSES -> "Find the Pass";
      case INPUT -> "Reduce the Input";
      default -> "Try Every Version";
    };
  }
}
