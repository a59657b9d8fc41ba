package dev.inquest.report.redact;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches a text with some of its characters taken out, and reports places in the whole text. */
final class Thinned {
  private Thinned() {}

  static void search(
      String text, Pattern noise, BiConsumer<String, List<Match>> rules, List<Match> found) {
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
            new Match(
                origin[match.start()], origin[match.end() - 1] + 1, match.kind(), match.reach()));
  }
}
