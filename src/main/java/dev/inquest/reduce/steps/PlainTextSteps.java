package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Steps for text of which nothing is known but its lines and brackets. */
public final class PlainTextSteps {
  private PlainTextSteps() {}

  /** Lines, each joined with those up to the end of the brackets that it opens; outermost first. */
  public static List<List<Edit>> blocks(Code code) {
    int[] lineEnd = new int[code.size()];
    for (int line = 1; line <= code.layout().lines(); line++) {
      TokenRange range = code.layout().line(line);
      IntStream.rangeClosed(range.first(), range.last()).forEach(at -> lineEnd[at] = range.last());
    }
    var batches = new ArrayList<List<Edit>>();
    var ranges = new ArrayList<>(List.of(new TokenRange(0, code.size() - 1)));
    for (int next = 0; next < ranges.size(); next++) {
      var batch = new ArrayList<Edit>();
      TokenRange range = ranges.get(next);
      for (int first = range.first(), at = first; at <= range.last(); at = code.after(at)) {
        int last = code.after(at) - 1;
        if (last > lineEnd[at]) {
          ranges.add(code.inside(at));
        }
        if (last == lineEnd[last] || last == range.last()) {
          batch.add(new Edit(code).delete(first, last));
          first = last + 1;
        }
      }
      batches.add(batch.reversed());
    }
    return batches;
  }

  public static List<List<Edit>> lines(Code code) {
    return IntStream.rangeClosed(1, code.layout().lines())
        .mapToObj(line -> List.of(new Edit(code).delete(code.layout().line(line))))
        .toList();
  }

  /** For each pair of brackets: without them and their content, either, or an element. */
  public static List<List<Edit>> groups(Code code) {
    var batches = new ArrayList<List<Edit>>();
    for (int at = 0; at < code.size(); at++) {
      if (code.partner(at) > at) {
        batches.add(List.of(new Edit(code).delete(code.group(at))));
        batches.add(List.of(new Edit(code).delete(code.inside(at))));
        batches.add(code.elements(at).stream().map(e -> new Edit(code).deleteElement(e)).toList());
        batches.add(List.of(new Edit(code).hoist(code.group(at), code.inside(at))));
      }
    }
    return batches;
  }

  /** Runs of one or two tokens that are not brackets. */
  public static List<List<Edit>> tokens(Code code) {
    var batches = new ArrayList<List<Edit>>();
    for (int at = code.size() - 1; at >= 0; at--) {
      if (code.partner(at) == at && at > 0 && code.partner(at - 1) == at - 1) {
        batches.add(List.of(new Edit(code).delete(at - 1, at)));
      }
      if (code.partner(at) == at) {
        batches.add(List.of(new Edit(code).delete(at, at)));
      }
    }
    return batches;
  }
}
