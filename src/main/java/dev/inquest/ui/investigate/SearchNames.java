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

  static String name(Space space) {
    return StringUtils.capitalize(id(space));
  }

  static String heading(Space space) {
    return switch (space) {
      case TOOLCHAINS -> "Versions";
      case PASSES -> "Pass";
      default -> name(space);
    };
  }

  static String title(List<Space> steps) {
    return steps.isEmpty()
        ? "Reproduce"
        : steps.size() > 1 ? "Investigate" : "Bisect " + name(steps.getFirst());
  }
}
