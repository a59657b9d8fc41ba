package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Expands the calls of a {@code macro_rules!}. rustc can only expand all macros at once, and those
 * of the standard library give code that it does not accept.
 */
public final class Macros {
  /** What a variable of a rule matched: some tokens or, inside a repetition, a match each time. */
  private record Match(List<Token> tokens, List<Match> repeats) {}

  private final Code code;

  private Macros(Code code) {
    this.code = code;
  }

  public static Stream<Edit> expansions(Code code) {
    return code.places("macro_rules").reversed().stream()
        .filter(at -> code.isName(at + 2) && code.partner(at + 3) > at + 3)
        .map(new Macros(code)::expandAll);
  }

  private Edit expandAll(int keyword) {
    var edit = new Edit(code);
    Item macro = code.uses().itemAt(keyword);
    boolean recursive = false;
    for (int at : code.places(code.text(keyword + 2))) {
      if (!code.is(at + 1, "!") || code.partner(at + 2) <= at + 2) {
        continue;
      }
      if (macro.range().contains(at)) {
        recursive = true;
        continue;
      }
      Optional<List<Token>> expanded = expand(code.inside(keyword + 3), code.inside(at + 2));
      if (expanded.isEmpty()) {
        return new Edit(code);
      }
      Item user = code.uses().itemAt(at);
      var call = new TokenRange(at, code.partner(at + 2));
      boolean alone = user.range().first() == at && user.range().last() <= call.last() + 1;
      edit.replace(
          alone && !user.isLocal() ? user.range() : call,
          alone ? expanded.get() : Declarations.operand(code, expanded.get()));
    }
    return recursive ? edit : edit.delete(macro);
  }

  private Optional<List<Token>> expand(TokenRange rules, TokenRange input) {
    for (int rule = rules.first(); rule <= rules.last(); ) {
      int body = code.after(rule) + 1;
      var matches = new HashMap<String, Match>();
      if (match(code.inside(rule), input.first(), input.last(), "", matches) == input.last() + 1) {
        var tokens = new ArrayList<Token>();
        write(code.inside(body), matches, tokens);
        return Optional.of(tokens);
      }
      rule = code.after(body) + 1;
    }
    return Optional.empty();
  }

  /** Returns where the match ends, or -1. {@code follow} is the token expected after it. */
  private int match(
      TokenRange pattern, int start, int end, String follow, Map<String, Match> matches) {
    int at = start;
    for (int p = pattern.first(); p <= pattern.last() && at >= 0; ) {
      if (code.is(p, "$") && code.opens(p + 1, "(")) {
        int operator = operator(p);
        String separator = operator > code.after(p + 1) ? code.text(operator - 1) : "";
        String next = operator < pattern.last() ? code.text(operator + 1) : follow;
        at = repeat(code.inside(p + 1), at, end, separator, next, matches);
        p = operator + 1;
      } else if (at > end) {
        return -1;
      } else if (code.is(p, "$") && code.is(p + 2, ":")) {
        int after =
            fragment(code.text(p + 3), at, end, p + 3 < pattern.last() ? code.text(p + 4) : follow);
        matches.put(
            code.text(p + 1), new Match(code.tokens(new TokenRange(at, after - 1)), List.of()));
        at = after;
        p += 4;
      } else if (!code.is(at, code.text(p))) {
        return -1;
      } else if (code.partner(p) > p && !code.is(p, "<")) {
        int close = code.partner(at);
        at = match(code.inside(p), at + 1, close - 1, "", matches) == close ? close + 1 : -1;
        p = code.after(p);
      } else {
        at++;
        p++;
      }
    }
    return at;
  }

  /** Of the repetition that starts here. */
  private int operator(int dollar) {
    int after = code.after(dollar + 1);
    return code.isAny(after, "*", "+", "?") ? after : after + 1;
  }

  private int repeat(
      TokenRange pattern,
      int start,
      int end,
      String separator,
      String next,
      Map<String, Match> matches) {
    variables(pattern).forEach(name -> matches.put(name, new Match(List.of(), new ArrayList<>())));
    int done = start;
    for (int at = start; at <= end; ) {
      var once = new HashMap<String, Match>();
      int after = match(pattern, at, end, separator.isEmpty() ? next : separator, once);
      if (after <= at) {
        break;
      }
      once.forEach((name, match) -> matches.getOrDefault(name, match).repeats().add(match));
      done = after;
      if (!separator.isEmpty() && !code.is(after, separator)) {
        break;
      }
      at = after + (separator.isEmpty() ? 0 : 1);
    }
    return done;
  }

  /** Returns where a fragment of this kind ends, or -1. */
  private int fragment(String kind, int at, int end, String follow) {
    int stop =
        switch (kind) {
          case "ident" -> code.isName(at) || code.is(at, Token.Kind.KEYWORD) ? at + 1 : -1;
          case "tt", "block", "lifetime", "literal" -> code.is(at, "<") ? at + 1 : code.after(at);
          case "vis" ->
              code.is(at, "pub") ? code.opens(at + 1, "(") ? code.after(at + 1) : at + 1 : at;
          case "item" -> code.after(Math.max(at, code.find(new TokenRange(at, end), ";", "{")));
          default -> {
            int found = code.find(new TokenRange(at, end), follow, ",", ";", "=>");
            yield found < 0 ? end + 1 : found;
          }
        };
    return stop > at || kind.equals("vis") ? stop : -1;
  }

  private List<String> variables(TokenRange range) {
    var names = new ArrayList<String>();
    for (int at = range.first(); at < range.last(); at++) {
      if (code.is(at, "$") && !code.is(at + 1, "(")) {
        names.add(code.text(at + 1));
      }
    }
    return names;
  }

  private void write(TokenRange body, Map<String, Match> matches, List<Token> out) {
    for (int at = body.first(); at <= body.last(); at++) {
      Match match = code.is(at, "$") ? matches.get(code.text(at + 1)) : null;
      if (match != null) {
        out.addAll(match.tokens());
        at++;
      } else if (code.is(at, "$") && code.opens(at + 1, "(")) {
        writeRepeats(at, matches, out);
        at = operator(at);
      } else if (!(code.is(at, "$") && code.is(at + 1, "crate"))) {
        out.add(code.token(at));
      }
    }
  }

  private void writeRepeats(int dollar, Map<String, Match> matches, List<Token> out) {
    TokenRange body = code.inside(dollar + 1);
    int separator = code.after(dollar + 1);
    for (int i = 0; ; i++) {
      var once = new HashMap<>(matches);
      for (String name : variables(body)) {
        Match match = matches.get(name);
        if (match != null && i < match.repeats().size()) {
          once.put(name, match.repeats().get(i));
        }
      }
      if (once.equals(matches)) {
        return;
      }
      if (i > 0 && operator(dollar) > separator && separator < code.size()) {
        out.add(code.token(separator));
      }
      write(body, once, out);
    }
  }
}
