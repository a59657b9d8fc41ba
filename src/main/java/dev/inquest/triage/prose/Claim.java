package dev.inquest.triage.prose;

import java.util.ArrayList;
import java.util.List;

/** A clause of a sentence, and whether it says that something works or fails. */
public record Claim(List<ProseToken> tokens, Outcome outcome) {
  public enum Outcome {
    WORKS,
    FAILS,
    UNSAID
  }

  Claim(List<ProseToken> tokens) {
    this(tokens, Outcome.UNSAID);
  }

  public boolean has(Cue cue) {
    return tokens.stream().anyMatch(token -> token.is(cue));
  }

  public boolean has(String word) {
    return tokens.stream().anyMatch(token -> token.text().equals(word));
  }

  public List<ProseToken> all(Cue cue) {
    return tokens.stream().filter(token -> token.is(cue)).toList();
  }

  /** Its clauses, each with its outcome. */
  public List<Claim> clauses() {
    var claims = new ArrayList<Claim>();
    for (Claim clause : split(Cue.CONTRAST)) {
      List<Claim> parts = clause.has(Cue.DOUBT) ? List.of() : clause.parts();
      Outcome before = claims.isEmpty() ? Outcome.UNSAID : claims.getLast().outcome;
      claims.addAll(
          parts.size() > 1 ? parts : List.of(new Claim(clause.tokens, clause.said(before))));
    }
    return claims;
  }

  private List<Claim> split(Cue cue) {
    var pieces = new ArrayList<Claim>();
    for (int from = 0, to = 0; to <= tokens.size(); to++) {
      if (to == tokens.size() || tokens.get(to).is(cue)) {
        pieces.add(new Claim(tokens.subList(from, to)));
        from = to + 1;
      }
    }
    return pieces;
  }

  /** "15 works, 16 and 17 crash": a new claim starts wherever the outcome turns. */
  private List<Claim> parts() {
    var parts = new ArrayList<Claim>();
    var unsaid = new ArrayList<ProseToken>();
    for (Claim piece : split(Cue.PAUSE)) {
      Outcome said = piece.said(Outcome.UNSAID);
      if (said != Outcome.UNSAID && (parts.isEmpty() || parts.getLast().outcome != said)) {
        // Items between two claims belong to the second if it has its subject first ("16 and 17
        // crash"), else to the first.
        boolean subjectFirst =
            !piece.tokens.stream().limit(2).allMatch(token -> token.is(Cue.WORD));
        if (!parts.isEmpty() && !subjectFirst) {
          parts.getLast().tokens.addAll(unsaid);
          unsaid.clear();
        }
        parts.add(new Claim(new ArrayList<>(), said));
      }
      unsaid.addAll(piece.tokens);
      if (said != Outcome.UNSAID) {
        parts.getLast().tokens.addAll(unsaid);
        unsaid.clear();
      }
    }
    if (!parts.isEmpty()) {
      parts.getLast().tokens.addAll(unsaid);
    }
    return parts;
  }

  private Outcome said(Outcome before) {
    if (has(Cue.DOUBT) || tokens.isEmpty()) {
      return Outcome.UNSAID;
    } else if (has(Cue.NO_SUCCESS)) {
      return Outcome.FAILS;
    } else if (has(Cue.NO_FAILURE) || has(Cue.CURING_MOVE)) {
      return Outcome.WORKS;
    } else if (has(Cue.CURED)) {
      return Outcome.UNSAID;
    } else if (has(Cue.FAILS) || has(Cue.WORKS)) {
      return has(Cue.FAILS) ? Outcome.FAILS : Outcome.WORKS;
    }
    // "It crashes with 16, but not with 15."
    boolean denies =
        tokens.getFirst().text().equals("not") || tokens.getLast().text().equals("not");
    return !denies || before == Outcome.UNSAID
        ? Outcome.UNSAID
        : before == Outcome.WORKS ? Outcome.FAILS : Outcome.WORKS;
  }
}
