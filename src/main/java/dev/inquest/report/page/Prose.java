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

  static List<Run> withCode(List<Run> runs) {
    var split = new ArrayList<Run>();
    for (Run run : runs) {
      int from = 0;
      for (Matcher quoted = QUOTED.matcher(run.text());
          run.style() == Run.Style.WORDS && quoted.find();
          from = quoted.end()) {
        split.add(Run.words(run.text().substring(from, quoted.start())));
        split.add(Run.code(quoted.group(1)));
      }
      split.add(new Run(run.style(), run.text().substring(from)));
    }
    return split;
  }
}
