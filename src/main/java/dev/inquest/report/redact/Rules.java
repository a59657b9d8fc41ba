package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Tries each rule once on each line that holds one of its clues. */
final class Rules {
  private final List<Rule> rules;
  private final List<Integer> ruleOfClue = new ArrayList<>();
  private final Clues clues;

  Rules(Stream<List<Rule>> lists) {
    rules = lists.flatMap(List::stream).toList();
    var texts = new ArrayList<String>();
    for (int rule = 0; rule < rules.size(); rule++) {
      for (String clue : rules.get(rule).clues()) {
        texts.add(clue);
        ruleOfClue.add(rule);
      }
    }
    clues = new Clues(texts);
  }

  void find(String text, List<Match> found) {
    var tried = new BitSet();
    int lineStart = 0;
    int lineEnd = 0;
    for (int at = clues.next(text, 0); at >= 0; at = clues.next(text, at + 1)) {
      if (at >= lineEnd) {
        lineStart = text.lastIndexOf('\n', at) + 1;
        lineEnd = text.indexOf('\n', at);
        lineEnd = lineEnd < 0 ? text.length() : lineEnd;
        tried.clear();
      }
      for (int clue : clues.at(text, at)) {
        int rule = ruleOfClue.get(clue);
        if (!tried.get(rule)) {
          tried.set(rule);
          rules.get(rule).find(text, lineStart, lineEnd, found);
        }
      }
    }
  }
}
