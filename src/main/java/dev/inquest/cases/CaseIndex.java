package dev.inquest.cases;

import dev.inquest.platform.UserError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The summaries of the saved cases, in memory. Searching never waits for a refresh. */
public final class CaseIndex {
  private final CaseStore store;
  private final Map<String, Entry> entries = new HashMap<>();
  private volatile List<CaseSummary> summaries = List.of();
  private volatile List<String> problems = List.of();

  private record Entry(
      CaseStore.Stamp stamp, @Nullable CaseSummary summary, @Nullable String problem) {}

  public CaseIndex(CaseStore store) {
    this.store = store;
  }

  /** Reads the files that have changed, whoever changed them. Returns whether any had. */
  public synchronized boolean refresh() {
    Map<String, CaseStore.Stamp> stamps = store.stamps();
    boolean changed = entries.keySet().retainAll(stamps.keySet());
    for (var file : stamps.entrySet()) {
      Entry known = entries.get(file.getKey());
      if (known == null || !known.stamp().equals(file.getValue())) {
        entries.put(file.getKey(), read(file.getKey(), file.getValue()));
        changed = true;
      }
    }
    if (changed) {
      publish();
    }
    return changed;
  }

  /** Newest first. */
  public List<CaseSummary> all() {
    return summaries;
  }

  /** Why each of the files that are not listed could not be read. */
  public List<String> problems() {
    return problems;
  }

  /** The cases that hold every word of the query, in any letter case. Newest first. */
  public List<CaseSummary> search(String query) {
    List<String> wanted = Arrays.asList(query.strip().toLowerCase(Locale.ROOT).split("\\s+"));
    return summaries.stream()
        .filter(summary -> wanted.stream().allMatch(summary.words()::contains))
        .toList();
  }

  private Entry read(String id, CaseStore.Stamp stamp) {
    try {
      return new Entry(stamp, store.summary(id), null);
    } catch (UserError e) {
      return new Entry(stamp, null, e.getMessage());
    }
  }

  private void publish() {
    var readable = new ArrayList<CaseSummary>();
    var unreadable = new ArrayList<String>();
    for (Entry entry : entries.values()) {
      if (entry.summary() != null) {
        readable.add(entry.summary());
      } else if (entry.problem() != null) {
        unreadable.add(entry.problem());
      }
    }
    readable.sort(Comparator.comparing(CaseSummary::created).reversed());
    summaries = List.copyOf(readable);
    problems = List.copyOf(unreadable);
  }
}
