package dev.inquest.report.redact;

import java.util.regex.Matcher;

/**
 * A private piece of a text.
 *
 * @param recurs whether it is certain enough to be hidden wherever else it stands
 */
record Match(int start, int end, Hidden.Kind kind, boolean recurs) {
  Match(int start, int end, Hidden.Kind kind) {
    this(start, end, kind, true);
  }

  static Match of(Matcher matcher, String group, Hidden.Kind kind) {
    return new Match(matcher.start(group), matcher.end(group), kind);
  }
}
