package dev.inquest.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sentences in which code is set off with backticks, as in findings and people's notes. */
final class Prose {
  private static final Pattern QUOTED =
      Pattern.compile("(?<![\\w`])`([^`\\s][^`]{0,300})`(?![\\w`])");

  private Prose() {}

  static List<Inline> withCode(List<Inline> runs) {
    var split = new ArrayList<Inline>();
    for (Inline run : runs) {
      int from = 0;
      for (Matcher quoted = QUOTED.matcher(run.text());
          run.style() == Inline.Style.WORDS && quoted.find();
          from = quoted.end()) {
        split.add(Inline.words(run.text().substring(from, quoted.start())));
        split.add(Inline.code(quoted.group(1)));
      }
      split.add(new Inline(run.style(), run.text().substring(from)));
    }
    return split;
  }
}
