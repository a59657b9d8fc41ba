package dev.inquest.triage.prose;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A word, mark, version, flag or change in a sentence.
 *
 * @param text of a word, in lower case; of a version, its number
 * @param product whose version it is, as spelled; otherwise empty
 */
public record ProseToken(String text, String product, Set<Cue> cues) {
  ProseToken(String text, Cue... cues) {
    this(text, "", EnumSet.noneOf(Cue.class));
    this.cues.addAll(List.of(cues));
  }

  public boolean is(Cue cue) {
    return cues.contains(cue);
  }
}
