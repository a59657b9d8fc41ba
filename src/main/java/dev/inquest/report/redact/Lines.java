package dev.inquest.report.redact;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches a text piece by piece, and reports places in the whole of it. */
final class Lines {
  private Lines() {}

  /** Gives each line that is not empty, without its end, and the offset of its start. */
  static void each(String text, ObjIntConsumer<String> action) {
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length() || text.charAt(at) == '\n' || text.charAt(at) == '\r') {
        if (at > start) {
          action.accept(text.substring(start, at), start);
        }
        start = at + 1;
      }
    }
  }

  /** Searches the text as it is with the noise taken out. */
  static void searchWithout(
      String text,
      Pattern noise,
      BiConsumer<String, List<PrivateSpan>> rules,
      List<PrivateSpan> found) {
    Matcher gap = noise.matcher(text);
    if (!gap.find()) {
      rules.accept(text, found);
      return;
    }
    var kept = new StringBuilder(text.length());
    int[] origin = new int[text.length()];
    int from = 0;
    for (boolean more = true; from < text.length(); more = more && gap.find()) {
      for (int i = from; i < (more ? gap.start() : text.length()); i++) {
        origin[kept.length()] = i;
        kept.append(text.charAt(i));
      }
      from = more ? gap.end() : text.length();
    }
    int first = found.size();
    rules.accept(kept.toString(), found);
    var added = found.subList(first, found.size());
    added.removeIf(match -> match.end() <= match.start());
    added.replaceAll(
        match ->
            new PrivateSpan(
                origin[match.start()], origin[match.end() - 1] + 1, match.kind(), match.reach()));
  }
}
