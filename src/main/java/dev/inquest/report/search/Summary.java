package dev.inquest.report.search;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Conclusion;
import java.util.stream.Collectors;

/** A search's answer in words, the same for the window, the command line and every report. */
public final class Summary {
  private Summary() {}

  public static String of(SearchResult result) {
    return result.conclusions().isEmpty() && result.outcome() == SearchResult.Outcome.STOPPED
        ? "Stopped."
        : result.conclusions().stream().map(Summary::of).collect(Collectors.joining(" "));
  }

  public static String of(Conclusion conclusion) {
    return switch (conclusion) {
      case Conclusion.Verbatim(String text) -> text;
    };
  }
}
