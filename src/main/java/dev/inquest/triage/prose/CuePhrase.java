package dev.inquest.triage.prose;

import dev.inquest.platform.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One phrase of {@code cues.rules}, which gives its cue to the tokens that it matches. */
final class CuePhrase {
  private static final List<CuePhrase> ALL = load();

  /** A token, or a gap of up to {@code gap} tokens, that passes the test. */
  private record Element(Predicate<ProseToken> test, int gap, boolean marked) {}

  private final Cue cue;
  private final boolean atStart;
  private final boolean atEnd;
  private final List<Element> elements = new ArrayList<>();

  private CuePhrase(Cue cue, String text) {
    this.cue = cue;
    atStart = text.startsWith("^");
    atEnd = text.endsWith("$");
    for (String word : text.replaceAll("^\\^ | \\$$", "").split(" ", -1)) {
      if (word.matches("(?:~|\\.\\.)\\d++")) {
        boolean plain = word.startsWith("~");
        elements.add(
            new Element(
                token -> !plain || token.is(Cue.WORD),
                Integer.parseInt(word.substring(plain ? 1 : 2)),
                false));
      } else {
        Predicate<ProseToken> test =
            Stream.of(word.replaceAll("[\\[\\]]", "").split("/", -1))
                .map(CuePhrase::test)
                .reduce(Predicate::or)
                .orElseThrow();
        elements.add(
            new Element(
                test.and(token -> !token.is(Cue.IDIOM)),
                0,
                word.startsWith("[") || !text.contains("[")));
      }
    }
  }

  private static List<CuePhrase> load() {
    var phrases = new ArrayList<CuePhrase>();
    for (String line : Resources.dataLines(CuePhrase.class, "cues.rules")) {
      String[] fields = line.split(": ", 2);
      for (String text : fields[1].split(" \\| ", -1)) {
        phrases.add(new CuePhrase(Cue.valueOf(fields[0]), text));
      }
    }
    return phrases;
  }

  private static Predicate<ProseToken> test(String word) {
    if (Character.isUpperCase(word.charAt(0))) {
      Cue wanted = Cue.valueOf(word);
      return token -> token.is(wanted);
    }
    String stem = word.replace("*", "");
    return word.endsWith("*")
        ? token -> token.text().startsWith(stem)
        : token -> token.text().equals(word);
  }

  static void giveCues(List<ProseToken> tokens) {
    for (CuePhrase phrase : ALL) {
      for (int at = 0; at < (phrase.atStart ? 1 : tokens.size()); at++) {
        phrase.match(tokens, at, 0);
      }
    }
  }

  private boolean match(List<ProseToken> tokens, int at, int index) {
    if (index == elements.size()) {
      return !atEnd || at == tokens.size();
    }
    Element element = elements.get(index);
    for (int next = at; next < tokens.size() && next <= at + element.gap(); next++) {
      if (element.gap() > 0 && match(tokens, next, index + 1)) {
        return true;
      } else if (!element.test().test(tokens.get(next))) {
        return false;
      } else if (element.gap() == 0 && match(tokens, next + 1, index + 1)) {
        if (element.marked()) {
          tokens.get(next).cues().add(cue);
        }
        return true;
      }
    }
    return false;
  }
}
