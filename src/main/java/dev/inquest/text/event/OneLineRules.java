package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.Resources;
import dev.inquest.text.event.Fragment.Role;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** The rules for one-line messages, which {@code one-line.rules} lists. */
public final class OneLineRules {
  private static final Regex DIAGNOSTIC = Regex.of("static assertion|: (?:error|note|warning): ");
  private static final List<Entry> ALL =
      Resources.dataLines(OneLineRules.class, "one-line.rules").stream()
          .map(OneLineRules::parse)
          .toList();

  public static final List<Rule> RULES = ALL.stream().map(Entry::rule).toList();

  private record Entry(
      Role role, Kind kind, @Nullable String tool, String part, String regex, Regex compiled) {
    Rule rule() {
      return role == Role.CONTINUATION
          ? Rule.follows(part, Reach.NEAR, regex, (cursor, match, _) -> read(cursor.text(), match))
          : Rule.opens(compiled, (cursor, match) -> read(cursor.text(), match));
    }

    @Nullable Fragment read(String text, MatchResult match) {
      boolean general = part.equals("*");
      if (general
          ? MessageGuess.isProseOrCode(text, match.start())
          : kind == Kind.CRASH
              && (role == Role.CAUSE || role == Role.MINOR)
              && DIAGNOSTIC.isIn(text)) {
        return null;
      }
      var fragment =
          new Fragment(role, kind, role == Role.CONTINUATION || !general ? part : role.name());
      String message = group(match, "message");
      String outcome = group(match, "outcome");
      String program = group(match, "program");
      if (general && message == null && outcome == null) {
        outcome = role == Role.CAUSE ? null : MessageGuess.plain(text);
        message = role == Role.CAUSE ? MessageGuess.plain(text) : null;
      }
      String named = group(match, "signal");
      String signal = named == null ? null : Signals.in(named + " SIG" + named);
      if (named != null
          && (signal == null || (general && kind == Kind.CRASH && !Signals.isCrash(signal)))) {
        return null;
      }
      match.namedGroups().keySet().stream()
          .filter(name -> Character.isUpperCase(name.charAt(0)))
          .forEach(name -> fragment.detail(name, match.group(name)));
      return (kind == Kind.COMPILER_CRASH ? fragment.inCompiler(tool) : fragment)
          .signal(signal)
          .message(message == null ? null : message.strip())
          .outcome(outcome)
          .location(group(match, "file"), group(match, "line"), null)
          .faultAddress("SIGABRT".equals(signal) ? null : group(match, "address"))
          .detail(Failure.PROGRAM, program == null ? null : ForeignPaths.fileName(program))
          .detail(CommonLines.IN_FUNCTION, group(match, "function"));
    }
  }

  private OneLineRules() {}

  private static Entry parse(String line) {
    String[] fields = line.split(" +", 4);
    String[] kind = fields[1].split(":", 2);
    return new Entry(
        Role.valueOf(fields[0]),
        Kind.valueOf(kind[0].equals("COMPILER") ? "COMPILER_CRASH" : kind[0]),
        kind.length > 1 ? kind[1] : null,
        fields[2],
        fields[3],
        Regex.of(fields[3]));
  }

  private static @Nullable String group(MatchResult match, String name) {
    return match.namedGroups().containsKey(name) ? match.group(name) : null;
  }

  /**
   * Sets the message that a report quotes, such as a tombstone's "Abort message", with its location
   * if it is an assertion.
   */
  public static Fragment quoting(Fragment fragment, String text) {
    for (Entry entry : ALL) {
      MatchResult match = entry.part().equals("assertion") ? entry.compiled().in(text) : null;
      Fragment assertion = match == null ? null : entry.read(text, match);
      if (assertion != null) {
        fragment.addFacts(assertion, true);
        return fragment;
      }
    }
    return fragment.message(text);
  }
}
