package dev.inquest.report.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.Identity;
import dev.inquest.report.redact.Match.Reach;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hides home folders, user and host names, e-mail addresses and secrets. It first learns from all
 * the texts of an export, because a name that only one of them shows to be a user's recurs in the
 * others.
 */
public final class Redactor {
  /** What a text is, which decides how much of it may change. */
  public enum Form {
    /** Values give way to a word such as {@code REDACTED}. */
    TEXT,
    /** Values keep their length and punctuation, so that they agree with those in source. */
    SCRIPT,
    /** Source or IR. As a script, and only strings and comments change. */
    SOURCE
  }

  /** A change, by the offsets of characters in the original. */
  public record Edit(int start, int end, String replacement) {}

  /** Colours and invisible characters can stand in the middle of a name. */
  private static final Pattern INVISIBLE =
      Pattern.compile("\\e\\[[0-?]{0,40}[@-~]|[\\u200B-\\u200D\\u2060\\uFEFF\\u00AD]");

  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern LINE_BREAK = Pattern.compile("\\r?\\n");
  private static final Pattern NUMBER = Pattern.compile("(?:0[xX]\\p{XDigit}+|\\d+)[uUlL]{0,3}");
  private static final Pattern MASKED =
      Pattern.compile("\\\\[89A-F][0-9A-F]|\\\\(?:[025][0-9A-F]|.)|[\\p{L}\\p{N}\\p{M}]");

  private static final Rules IN_ANY_TEXT =
      new Rules(Stream.of(Tokens.RULES, HomeFolders.RULES, FlatPaths.RULES));
  private static final Rules IN_LOGS = rulesOfProse(Machines.SHARE);
  private static final Rules IN_STRINGS_AND_COMMENTS = rulesOfProse(Machines.SHARE_IN_SOURCE);

  private final KnownValues known;
  private final String home;
  private final List<String> sources = new ArrayList<>();
  private final Map<String, Boolean> inCode = new HashMap<>();
  private final Map<String, Hidden> hidden = new LinkedHashMap<>();

  /** {@code codeNames} are the functions, modules and passes that must not be garbled. */
  public Redactor(Identity self, Collection<String> codeNames) {
    Set<String> code = new HashSet<>();
    for (String name : codeNames) {
      for (String piece : name.split(" ", -1)) {
        // A lambda's name can hold the path of its file, and an initializer's a flattened one.
        if (piece.indexOf('/') < 0 && piece.indexOf('\\') < 0 && !FlatPaths.isIn(piece)) {
          code.addAll(KnownValues.wordsOf(piece));
        }
      }
    }
    known = new KnownValues(code);
    known.add(self.user(), Hidden.Kind.USER, Reach.EVERYWHERE);
    known.add(self.host(), Hidden.Kind.HOST, Reach.EVERYWHERE);
    home = self.home();
  }

  private static Rules rulesOfProse(Rule share) {
    return new Rules(
        Stream.of(List.of(share), Machines.RULES, Devices.RULES, People.RULES, Accounts.RULES));
  }

  /** For a name that a field, and no text, shows to be a person's. */
  public void learnPerson(String name) {
    known.add(name, Hidden.Kind.USER, Reach.AS_SPELLED);
  }

  /** What stands in the place of a person's name, whatever word it is. */
  public String redactPerson(String name) {
    return name.isEmpty() ? name : hide(name, Hidden.Kind.USER, Form.TEXT);
  }

  /** Give it the sources first. */
  public void learn(String text, Form form) {
    // The second round finds the host after a user that the first has shown, and the reverse.
    if (form == Form.SOURCE) {
      sources.add(text);
    }
    learn(text, byRules(text, form));
    var pairs = new ArrayList<Match>();
    Thinned.search(text, INVISIBLE, (plain, to) -> AtSigns.find(plain, known::isName, to), pairs);
    learn(text, pairs);
  }

  private void learn(String text, List<Match> matches) {
    for (Match match : matches) {
      if (match.reach() != Reach.HERE && !namesCode(text, match)) {
        String value = text.substring(match.start(), match.end());
        known.add(INVISIBLE.matcher(value).replaceAll(""), match.kind(), match.reach());
      }
    }
  }

  /** {@code -DCACHE_KEY=Widget} names a type of the reproducer, which must still compile. */
  private boolean namesCode(String text, Match match) {
    String value = text.substring(match.start(), match.end());
    if (match.kind() != Hidden.Kind.SECRET
        || sources.isEmpty()
        || !text.startsWith("=", match.start() - 1)
        || !IDENTIFIER.matcher(value).matches()) {
      return false;
    }
    return inCode.computeIfAbsent(
        value, _ -> sources.stream().anyMatch(source -> SourceText.uses(source, value)));
  }

  public String redact(String text, Form form) {
    return apply(text, edits(text, form));
  }

  /** A value of a table, such as a dump's annotation, whose key may say that it is private. */
  public String redactField(String key, String value) {
    String field = field(key, value);
    int start = field.length() - value.length() - 1;
    var inValue = new ArrayList<Edit>();
    for (Edit edit : edits(field, Form.TEXT)) {
      int from = Math.max(0, edit.start() - start);
      int to = Math.min(value.length(), edit.end() - start);
      if (from < to) {
        inValue.add(new Edit(from, to, edit.replacement()));
      }
    }
    return redact(apply(value, inValue), Form.TEXT);
  }

  /** A key and its value as one text, to learn from. */
  public static String field(String key, String value) {
    return '"' + key + "\": \"" + value.replace('"', '\'') + '"';
  }

  /** In order, and never overlapping. */
  public List<Edit> edits(String text, Form form) {
    boolean source = form == Form.SOURCE;
    List<Match> matches = byRules(text, form);
    matches.removeIf(match -> namesCode(text, match));
    Thinned.search(text, INVISIBLE, (plain, to) -> known.find(plain, source, to), matches);
    if (form == Form.TEXT && text.indexOf('\n') >= 0) {
      // Terminals and mail wrap lines in the middle of a word.
      Thinned.search(text, LINE_BREAK, (joined, to) -> known.find(joined, false, to), matches);
    }
    var edits = new ArrayList<Edit>();
    for (Match match : merged(matches)) {
      String original = text.substring(match.start(), match.end());
      String replacement = hide(original, match.kind(), form);
      if (!original.equals(replacement)) {
        edits.add(new Edit(match.start(), match.end(), replacement));
      }
    }
    return edits;
  }

  private String hide(String original, Hidden.Kind kind, Form form) {
    String replacement = replacement(original, kind, form);
    if (!original.equals(replacement)) {
      hidden.putIfAbsent(original, new Hidden(kind, original, replacement));
    }
    return replacement;
  }

  public static String apply(String text, List<Edit> edits) {
    var result = new StringBuilder(text.length());
    int from = 0;
    for (Edit edit : edits) {
      result.append(text, from, edit.start()).append(edit.replacement());
      from = edit.end();
    }
    return result.append(text, from, text.length()).toString();
  }

  /** All that has been hidden so far. */
  public List<Hidden> hidden() {
    return hidden.values().stream().sorted(Comparator.comparing(Hidden::kind)).toList();
  }

  private List<Match> byRules(String text, Form form) {
    var matches = new ArrayList<Match>();
    Thinned.search(
        text,
        INVISIBLE,
        (plain, found) -> {
          Tokens.find(plain, found);
          Assignments.find(plain, form == Form.SOURCE, found);
          HomeFolders.find(plain, found);
          ownHome(plain, found);
          AtSigns.find(plain, known::isName, found);
          IN_ANY_TEXT.find(plain, found);
          if (form == Form.SOURCE) {
            inStringsAndComments(plain, found);
          } else {
            IN_LOGS.find(plain, found);
          }
        },
        matches);
    return matches;
  }

  /** A program's strings only imitate logs, as in "login: failed", so nothing is sure there. */
  private static void inStringsAndComments(String source, List<Match> found) {
    var matches = new ArrayList<Match>();
    IN_STRINGS_AND_COMMENTS.find(source, matches);
    for (Match match : matches) {
      if (SourceText.isInStringOrComment(source, match.start())) {
        found.add(match.reach() == Reach.EVERYWHERE ? match.reaching(Reach.HERE) : match);
      }
    }
  }

  /** This user's home can be anywhere, and need not bear their name. */
  private void ownHome(String text, List<Match> found) {
    int name = Math.max(home.lastIndexOf('/'), home.lastIndexOf('\\')) + 1;
    if (name <= 1 || name == home.length()) {
      return;
    }
    for (int at = text.indexOf(home); at >= 0; at = text.indexOf(home, at + home.length())) {
      int end = at + home.length();
      if (end == text.length() || !Character.isLetterOrDigit(text.charAt(end))) {
        found.add(new Match(at + name, end, Hidden.Kind.USER));
      }
    }
  }

  /** Matches that overlap become one, of the kind of the longest that starts first. */
  private static List<Match> merged(List<Match> matches) {
    matches.sort(Comparator.comparingInt(Match::start).thenComparingInt(match -> -match.end()));
    var merged = new ArrayList<Match>();
    for (Match match : matches) {
      if (merged.isEmpty() || match.start() >= merged.getLast().end()) {
        merged.add(match);
      } else if (match.end() > merged.getLast().end()) {
        Match last = merged.removeLast();
        merged.add(new Match(last.start(), match.end(), last.kind()));
      }
    }
    return merged;
  }

  private static String replacement(String original, Hidden.Kind kind, Form form) {
    if (kind == Hidden.Kind.SECRET && NUMBER.matcher(original).matches()) {
      // A macro that was a number must stay one.
      return original.replaceAll("(?i)(?!^0x)\\p{XDigit}", "1");
    }
    return form == Form.TEXT
        ? kind.placeholder()
        : MASKED
            .matcher(original)
            .replaceAll(piece -> Matcher.quoteReplacement(mask(piece.group())));
  }

  /** As many bytes as before, since the length of a string is a part of its type. */
  private static String mask(String piece) {
    if (piece.startsWith("\\")) {
      return piece.length() == 3 && piece.charAt(1) >= '8' ? "\\78" : piece;
    }
    return "x".repeat(piece.getBytes(UTF_8).length);
  }
}
