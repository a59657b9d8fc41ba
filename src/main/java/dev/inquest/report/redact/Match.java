package dev.inquest.report.redact;

import java.util.regex.Matcher;

/** A private piece of a text. */
record Match(int start, int end, Hidden.Kind kind, Reach reach) {
  /** Where else the value is hidden, which depends on how sure it is to be private. */
  enum Reach {
    HERE,
    /** In the same letter case, or as a folder: it may be an ordinary word too. */
    AS_SPELLED,
    EVERYWHERE
  }

  Match(int start, int end, Hidden.Kind kind) {
    this(start, end, kind, Reach.EVERYWHERE);
  }

  static Match of(Matcher matcher, String group, Hidden.Kind kind) {
    return new Match(matcher.start(group), matcher.end(group), kind);
  }

  Match reaching(Reach other) {
    return new Match(start, end, kind, other);
  }
}
