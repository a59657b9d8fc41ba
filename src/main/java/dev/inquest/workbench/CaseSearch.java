package dev.inquest.workbench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.model.Case;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Span;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/**
 * Finds a word in one case, whatever its letter case: first in the frames, by their demangled
 * names, then in the text.
 */
public final class CaseSearch {
  public static final int MOST_HITS = 1000;
  private static final int CHUNK = 1 << 20;

  public sealed interface Hit {}

  public record FrameHit(int failure, int stack, int frame) implements Hit {}

  public record TextHit(Span span) implements Hit {}

  private final List<Hit> hits = new ArrayList<>();
  private final List<Span> frameSpans = new ArrayList<>();

  private CaseSearch() {}

  public static List<Hit> find(Case subject, String query, Progress progress) {
    var search = new CaseSearch();
    if (!query.isEmpty()) {
      search.inFrames(subject, query.toLowerCase(Locale.ROOT));
      for (Input input : subject.inputs()) {
        boolean readable =
            input.text() != null || (input.path() != null && Files.exists(Path.of(input.path())));
        if (input.kind() == Input.Kind.TEXT && readable) {
          search.inText(Intake.document(input), folded(query.getBytes(UTF_8)), progress);
        }
      }
    }
    return search.hits;
  }

  private void inFrames(Case subject, String query) {
    var failures = subject.analysis().failures();
    for (int f = 0; f < failures.size(); f++) {
      var stacks = failures.get(f).stacks();
      for (int s = 0; s < stacks.size(); s++) {
        List<Frame> frames = stacks.get(s).frames();
        for (int i = 0; i < frames.size() && hits.size() < MOST_HITS; i++) {
          Frame frame = frames.get(i);
          if ((frame.label() + "\n" + (frame.location() == null ? "" : frame.location()))
              .toLowerCase(Locale.ROOT)
              .contains(query)) {
            hits.add(new FrameHit(f, s, i));
            if (frame.span() != null) {
              frameSpans.add(frame.span());
            }
          }
        }
      }
    }
  }

  private void inText(Document document, String needle, Progress progress) {
    var found = new TreeMap<Long, Long>();
    frameSpans.stream()
        .filter(span -> span.input().equals(document.name()))
        .forEach(span -> found.put(span.start(), span.end()));
    for (long start = 0; start < document.size() && hits.size() < MOST_HITS; start += CHUNK) {
      progress.checkCancelled();
      // A chunk runs on into the next by just enough for a match that starts in it.
      int length = (int) Math.min(CHUNK + needle.length() - 1, document.size() - start);
      String chunk = folded(document.bytes().toArray(start, length));
      for (int at = chunk.indexOf(needle);
          at >= 0 && hits.size() < MOST_HITS;
          at = chunk.indexOf(needle, at + needle.length())) {
        var frame = found.floorEntry(start + at);
        if (frame == null || frame.getValue() <= start + at) {
          hits.add(
              new TextHit(new Span(document.name(), start + at, start + at + needle.length())));
        }
      }
    }
  }

  /**
   * One character for each byte, so that an index is an offset, with ASCII letters in lower case.
   */
  private static String folded(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] >= 'A' && bytes[i] <= 'Z') {
        bytes[i] |= 0x20;
      }
    }
    return new String(bytes, ISO_8859_1);
  }
}
