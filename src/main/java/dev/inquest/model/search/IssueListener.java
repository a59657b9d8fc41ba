package dev.inquest.model.search;

import java.util.List;
import java.util.function.Predicate;

/** Hears of the search for an issue's verdict, on the search's threads. */
public interface IssueListener {
  /** The strip of versions so far. Until the search ends, a result may still change. */
  default void changed(List<IssueVerdict.Version> versions) {}

  /** Asked before each download, if fetching was chosen. After a no, none is offered again. */
  default boolean mayFetch(Download download) {
    return false;
  }

  static IssueListener fetching(Predicate<Download> consent) {
    return new IssueListener() {
      @Override
      public boolean mayFetch(Download download) {
        return consent.test(download);
      }
    };
  }
}
