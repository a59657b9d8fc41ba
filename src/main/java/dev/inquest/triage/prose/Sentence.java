package dev.inquest.triage.prose;

import dev.inquest.model.Excerpt;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sentence of a discussion. Its tokens are worked out when they are first asked for. */
public final class Sentence {
  /** Every version, flag and change has one of these. */
  private static final Regex MAY_NAME_SOMETHING = Regex.of("\\d|(?:^|\\W)(?:-[A-Za-z-]|/[OGZ])");

  private static final Regex OUTPUT = Regex.of("(?i)(?:error|warning|note)(?:\\[\\w++\\])?: ");

  private final Excerpt excerpt;
  private @Nullable List<ProseToken> tokens;
  private boolean cued;

  public Sentence(Excerpt excerpt) {
    this.excerpt = excerpt;
  }

  public Excerpt excerpt() {
    return excerpt;
  }

  /** True if it has a token of one of these kinds. Always false for a tool's diagnostic. */
  public boolean names(Cue... kinds) {
    return MAY_NAME_SOMETHING.isIn(excerpt.text())
        && !OUTPUT.isIn(excerpt.text())
        && Stream.of(kinds).anyMatch(new Claim(plain())::has);
  }

  private List<ProseToken> plain() {
    tokens = tokens == null ? Tokeniser.tokens(excerpt.text()) : tokens;
    return tokens;
  }

  /** All of it, as one claim. */
  public Claim whole() {
    if (!cued) {
      CuePhrase.giveCues(plain());
      cued = true;
    }
    return new Claim(plain());
  }
}
