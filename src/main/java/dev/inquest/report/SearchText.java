package dev.inquest.report;

import dev.inquest.model.SearchResult;

/** What {@code bisect} prints when it ends. */
public final class SearchText {
  private SearchText() {}

  public static String of(SearchResult result) {
    return result.summary() + "\n";
  }
}
