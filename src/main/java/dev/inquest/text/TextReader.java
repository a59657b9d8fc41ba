package dev.inquest.text;

import dev.inquest.model.Analysis;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.platform.Progress;
import dev.inquest.text.clean.Cleaner;
import dev.inquest.text.event.DistinctEvents;
import dev.inquest.text.event.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the failures and command lines in a text. */
public final class TextReader {
  /** What to tell a user whose text held no failure. */
  public static final String LOOKED_FOR =
      "compiler crashes, failed links, panics, failed assertions, sanitizer reports, deaths by a"
          + " signal, and native stacks from any debugger, crash handler or system";

  // These bound the memory that a log of any size can take.
  static final int MOST_FAILURES = 5_000;
  private static final int MOST_FRAMES = 300_000;
  private static final int MOST_COMMANDS = 500;
  private static final int MOST_PROSE_LINES = 100_000;

  private static final long MOST_READ_AGAIN = 1 << 20;

  private final DistinctEvents events = new DistinctEvents();
  private final Map<List<String>, Invocation> commands = new LinkedHashMap<>();
  private final List<Excerpt> prose = new ArrayList<>();

  private TextReader() {}

  public static Reading read(Document document, Progress progress) {
    var reader = new TextReader();
    List<Span> stretches = ParseWindows.of(document, progress);
    long start = 0;
    for (int at = 0; at < stretches.size(); at++) {
      long end = stretches.get(at).end();
      progress.checkCancelled();
      progress.report("Reading " + document.name(), (double) start / document.size());
      var lines = Cleaner.clean(document.bytes(), start, end);
      Passage passage = Passage.read(document.name(), lines, Dialects.RULES, progress);
      long next = at + 1 < stretches.size() ? stretches.get(at + 1).start() : Long.MAX_VALUE;
      // Where one stretch runs into the next, its last event may be cut short: read that again.
      start =
          next == end ? passage.lastStart(Math.max(start + 1, end - MOST_READ_AGAIN), end) : next;
      if (!reader.add(passage.before(start))) {
        return reader.reading(List.of(reader.tooMany()));
      }
    }
    return reader.reading(List.of());
  }

  /** Returns false once the limit on failures or frames is reached. */
  private boolean add(Passage passage) {
    for (Invocation command : passage.commands()) {
      if (commands.size() < MOST_COMMANDS) {
        commands.putIfAbsent(command.words(), command);
      }
    }
    passage.prose().stream().limit(MOST_PROSE_LINES - prose.size()).forEach(prose::add);
    for (var event : passage.events()) {
      if (events.count() == MOST_FAILURES || events.frameCount() > MOST_FRAMES) {
        return false;
      }
      events.add(event);
    }
    return true;
  }

  private Reading reading(List<Finding> findings) {
    var ordered = new ArrayList<>(commands.values());
    ordered.sort(Comparator.comparingLong(c -> c.span() == null ? 0 : c.span().start()));
    return new Reading(new Analysis(events.failures(), ordered, findings), prose);
  }

  private Finding tooMany() {
    return new Finding(
        "too-many-failures",
        "Only the first " + events.count() + " failures were read.",
        "Split the log to read the rest.",
        List.of(),
        Map.of());
  }
}
