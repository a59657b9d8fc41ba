package dev.inquest.triage.signature;

/** Whether two failures are one bug, and why, in a sentence. */
public record Verdict(Answer answer, String reason) {
  public enum Answer {
    SAME,
    DIFFERENT,
    CANNOT_TELL
  }

  static Verdict same(String reason) {
    return new Verdict(Answer.SAME, reason);
  }

  static Verdict different(String reason) {
    return new Verdict(Answer.DIFFERENT, reason);
  }

  static Verdict cannotTell(String reason) {
    return new Verdict(Answer.CANNOT_TELL, reason);
  }

  boolean isSame() {
    return answer == Answer.SAME;
  }

  boolean isDifferent() {
    return answer == Answer.DIFFERENT;
  }

  Verdict after(String sentence) {
    return new Verdict(answer, sentence + " " + reason);
  }
}
