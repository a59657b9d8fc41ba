package dev.inquest.report.redact;

import dev.inquest.platform.ColourCodes;
import dev.inquest.platform.Identity;
import dev.inquest.report.redact.Match.Reach;
import dev.inquest.source.Language;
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

/**
 * Hides home folders, user and host names, e-mail addresses and secrets in what is to leave. It
 * first learns from all the texts, because a name that only one of them shows to be a user's recurs
 * in the others.
 */
public final class Redactor {
  /** A change, by the offsets of characters in the original. */
  public record Edit(int start, int end, String replacement) {}

  /** Colours and invisible characters can stand in the middle of a name. */
  private static final Pattern INVISIBLE =
      Pattern.compile(ColourCodes.REGEX + "|[\\u200B-\\u200D\\u2060\\uFEFF\\u00AD]");

  private static final Pattern LINE_BREAK = Pattern.compile("\\r?\\n");

  /** Where Rust's {@code {:#?}} breaks a struct into lines. */
  private static final Pattern FIELD_BREAK = Pattern.compile("(?<=[{(\\[,]) *+\\r?\\n *+");

  private static final Pattern OPEN_STRUCT = Pattern.compile("\\{ *+\\r?\\n");

  /** A line with a string, as a compiler's diagnostic quotes it. */
  private static final Pattern QUOTED_SOURCE =
      Pattern.compile("(?m)^ {0,12}\\d{1,9} \\| ([^\"\\n]*+\".*)");

  private static final List<Rule> IN_CODE =
      Rule.ALL.stream().filter(rule -> rule.flags().contains("in-code")).toList();
  private static final List<Rule> IN_STRINGS_AND_COMMENTS =
      Rule.ALL.stream().filter(rule -> !rule.flags().contains("not-in-source")).toList();

  private final KnownValues known;
  private final Map<String, SourceValues> lexed = new HashMap<>();
  private final Map<String, List<Match>> ruled = new HashMap<>();
  private final Set<String> literals = new HashSet<>();
  private final Map<String, Hidden> hidden = new LinkedHashMap<>();

  /**
   * @param codeNames the functions, modules and passes that must not be garbled
   * @param sources whose identifiers must not be either; they are learned from here
   */
  public Redactor(Identity self, Collection<String> codeNames, Map<String, Form.Source> sources) {
    known = new KnownValues(self);
    codeNames.forEach(known::addCodeName);
    sources.forEach((text, form) -> known.addIdentifiers(lexed(text, form).identifiers()));
    known.add(self.user(), Hidden.Kind.USER, Reach.EVERYWHERE);
    known.add(self.host(), Hidden.Kind.HOST, Reach.EVERYWHERE);
    sources.forEach(this::learn);
  }

  /** For a name that a field, and no text, shows to be a person's. */
  public void learnPerson(String name) {
    known.add(name, Hidden.Kind.USER, Reach.AS_SPELLED);
  }

  /** What stands in the place of a person's name, whatever word it is. */
  public String redactPerson(String name) {
    return name.isEmpty() ? name : hide(name, Hidden.Kind.USER, Form.TEXT);
  }

  public void learn(String text, Form form) {
    for (Match match :
        form instanceof Form.Source source ? inSource(text, source, false) : byRules(text)) {
      String value = INVISIBLE.matcher(text.substring(match.start(), match.end())).replaceAll("");
      if (match.reach() != Reach.HERE) {
        known.add(value, match.kind(), match.reach());
      }
      if (form instanceof Form.Source && match.kind() == Hidden.Kind.SECRET && value.length() > 3) {
        literals.add(value);
      }
    }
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
    return '"' + key.replace(' ', '_') + "\": \"" + value.replace('"', '\'') + '"';
  }

  /** In order, and never overlapping. */
  public List<Edit> edits(String text, Form form) {
    var edits = new ArrayList<Edit>();
    for (Match match : Match.merged(find(text, form))) {
      String original = text.substring(match.start(), match.end());
      // A number in quotes is a string.
      boolean string = form.equals(Form.SCRIPT) && !text.startsWith("=", match.start() - 1);
      String replacement = hide(original, match.kind(), string ? Form.STRING : form);
      if (!original.equals(replacement)) {
        edits.add(new Edit(match.start(), match.end(), replacement));
      }
    }
    return edits;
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

  private String hide(String original, Hidden.Kind kind, Form form) {
    String replacement = form.standIn(original, kind);
    if (!original.equals(replacement)) {
      hidden.putIfAbsent(original + "\0" + replacement, new Hidden(kind, original, replacement));
    }
    return replacement;
  }

  private List<Match> find(String text, Form form) {
    if (form instanceof Form.Source source) {
      return inSource(text, source, true);
    }
    var found = new ArrayList<>(byRules(text));
    Lines.searchWithout(text, INVISIBLE, known::find, found);
    if (form.equals(Form.TEXT) && text.indexOf('\n') >= 0) {
      // Terminals and mail wrap lines in the middle of a word.
      Lines.searchWithout(text, LINE_BREAK, known::find, found);
    }
    return found;
  }

  /** Kept, as most texts are first learned from and then redacted. */
  private List<Match> byRules(String text) {
    return ruled.computeIfAbsent(
        text,
        _ -> {
          var found = new ArrayList<Match>();
          Lines.searchWithout(
              text,
              INVISIBLE,
              (plain, to) -> {
                Rule.find(Rule.ALL, plain, to);
                named(plain, to);
                quotedSource(plain, to);
                if (OPEN_STRUCT.matcher(plain).find()) {
                  Lines.searchWithout(plain, FIELD_BREAK, this::named, to);
                }
              },
              found);
          return found;
        });
  }

  private SourceValues lexed(String text, Form.Source form) {
    return lexed.computeIfAbsent(text, _ -> new SourceValues(text, form.language()));
  }

  private static void quotedSource(String text, List<Match> found) {
    for (Matcher line = QUOTED_SOURCE.matcher(text); line.find(); ) {
      var literals = new ArrayList<Match>();
      new SourceValues(line.group(1), Language.C_FAMILY).findLiterals(Set.of(), literals);
      int start = line.start(1);
      literals.forEach(
          m -> found.add(new Match(start + m.start(), start + m.end(), m.kind(), m.reach())));
    }
  }

  private void named(String text, List<Match> found) {
    Lines.each(text, (line, start) -> NamedValues.find(line, start, known::isCode, found));
  }

  private List<Match> inSource(String text, Form.Source form, boolean recurring) {
    SourceValues source = lexed(text, form);
    var inProse = new ArrayList<Match>();
    String lines = source.linesWithProse();
    Rule.find(IN_STRINGS_AND_COMMENTS, lines, inProse);
    source.eachProse((line, start) -> NamedValues.find(line, start, known::isCode, inProse));
    // A program's strings only imitate logs, as in "login: failed", so no name is sure there.
    inProse.replaceAll(
        match ->
            match.reach() == Reach.EVERYWHERE && match.kind() != Hidden.Kind.SECRET
                ? new Match(match.start(), match.end(), match.kind(), Reach.HERE)
                : match);
    if (recurring) {
      known.find(lines, inProse);
    }
    var found = new ArrayList<>(source.outsideCode(inProse));
    Rule.find(IN_CODE, text, found);
    source.findLiterals(literals, found);
    return found;
  }
}
