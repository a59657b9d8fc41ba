package dev.inquest.report.redact;

import dev.inquest.platform.ColourCodes;
import dev.inquest.platform.LocalUser;
import dev.inquest.report.redact.PrivateSpan.Reach;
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

  private static final List<PrivacyRule> IN_CODE =
      PrivacyRule.ALL.stream().filter(rule -> rule.flags().contains("in-code")).toList();
  private static final List<PrivacyRule> IN_STRINGS_AND_COMMENTS =
      PrivacyRule.ALL.stream().filter(rule -> !rule.flags().contains("not-in-source")).toList();

  private final KnownValues known;
  private final Map<String, SourceValues> lexed = new HashMap<>();
  private final Map<String, List<PrivateSpan>> ruled = new HashMap<>();
  private final Set<String> literals = new HashSet<>();
  private final Map<String, Hidden> hidden = new LinkedHashMap<>();

  /**
   * @param codeNames the functions, modules and passes that must not be garbled
   * @param sources whose identifiers must not be either; they are learned from here
   */
  public Redactor(
      LocalUser self, Collection<String> codeNames, Map<String, TextKind.Source> sources) {
    known = new KnownValues(self);
    codeNames.forEach(known::addCodeName);
    sources.forEach((text, form) -> known.addIdentifiers(lexed(text, form).identifiers()));
    known.add(self.user(), Hidden.Kind.USER, Reach.EVERYWHERE);
    known.add(self.host(), Hidden.Kind.HOST, Reach.EVERYWHERE);
    sources.forEach(this::learn);
  }

  /** Learns a name that is known to be a person's, such as a commit's author. */
  public void learnPerson(String name) {
    known.add(name, Hidden.Kind.USER, Reach.AS_SPELLED);
  }

  /** Replaces a person's name, even if it is an ordinary word. */
  public String redactPerson(String name) {
    return name.isEmpty() ? name : hide(name, Hidden.Kind.USER, TextKind.TEXT);
  }

  public void learn(String text, TextKind form) {
    for (PrivateSpan match :
        form instanceof TextKind.Source source ? inSource(text, source, false) : byRules(text)) {
      String value = INVISIBLE.matcher(text.substring(match.start(), match.end())).replaceAll("");
      if (match.reach() != Reach.HERE) {
        known.add(value, match.kind(), match.reach());
      }
      if (form instanceof TextKind.Source
          && match.kind() == Hidden.Kind.SECRET
          && value.length() > 3) {
        literals.add(value);
      }
    }
  }

  public String redact(String text, TextKind form) {
    return apply(text, edits(text, form));
  }

  /** A value of a table, such as a dump's annotation, whose key may say that it is private. */
  public String redactField(String key, String value) {
    String field = field(key, value);
    int start = field.length() - value.length() - 1;
    var inValue = new ArrayList<Edit>();
    for (Edit edit : edits(field, TextKind.TEXT)) {
      int from = Math.max(0, edit.start() - start);
      int to = Math.min(value.length(), edit.end() - start);
      if (from < to) {
        inValue.add(new Edit(from, to, edit.replacement()));
      }
    }
    return redact(apply(value, inValue), TextKind.TEXT);
  }

  /** A key and its value as one text, to learn from. */
  public static String field(String key, String value) {
    return '"' + key.replace(' ', '_') + "\": \"" + value.replace('"', '\'') + '"';
  }

  /** In order, and never overlapping. */
  public List<Edit> edits(String text, TextKind form) {
    var edits = new ArrayList<Edit>();
    for (PrivateSpan match : PrivateSpan.merged(find(text, form))) {
      String original = text.substring(match.start(), match.end());
      // A number in quotes is a string.
      boolean string = form.equals(TextKind.SCRIPT) && !text.startsWith("=", match.start() - 1);
      String replacement = hide(original, match.kind(), string ? TextKind.STRING : form);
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

  private String hide(String original, Hidden.Kind kind, TextKind form) {
    String replacement = form.standIn(original, kind);
    if (!original.equals(replacement)) {
      hidden.putIfAbsent(original + "\0" + replacement, new Hidden(kind, original, replacement));
    }
    return replacement;
  }

  private List<PrivateSpan> find(String text, TextKind form) {
    if (form instanceof TextKind.Source source) {
      return inSource(text, source, true);
    }
    var found = new ArrayList<>(byRules(text));
    Lines.searchWithout(text, INVISIBLE, known::find, found);
    if (form.equals(TextKind.TEXT) && text.indexOf('\n') >= 0) {
      // Terminals and mail wrap lines in the middle of a word.
      Lines.searchWithout(text, LINE_BREAK, known::find, found);
    }
    return found;
  }

  /** Kept, as most texts are first learned from and then redacted. */
  private List<PrivateSpan> byRules(String text) {
    return ruled.computeIfAbsent(
        text,
        _ -> {
          var found = new ArrayList<PrivateSpan>();
          Lines.searchWithout(
              text,
              INVISIBLE,
              (plain, to) -> {
                PrivacyRule.find(PrivacyRule.ALL, plain, to);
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

  private SourceValues lexed(String text, TextKind.Source form) {
    return lexed.computeIfAbsent(text, _ -> new SourceValues(text, form.language()));
  }

  private static void quotedSource(String text, List<PrivateSpan> found) {
    for (Matcher line = QUOTED_SOURCE.matcher(text); line.find(); ) {
      var literals = new ArrayList<PrivateSpan>();
      new SourceValues(line.group(1), Language.C_FAMILY).findLiterals(Set.of(), literals);
      int start = line.start(1);
      literals.forEach(
          m -> found.add(new PrivateSpan(start + m.start(), start + m.end(), m.kind(), m.reach())));
    }
  }

  private void named(String text, List<PrivateSpan> found) {
    Lines.each(text, (line, start) -> NamedValues.find(line, start, known::isCode, found));
  }

  private List<PrivateSpan> inSource(String text, TextKind.Source form, boolean recurring) {
    SourceValues source = lexed(text, form);
    var inProse = new ArrayList<PrivateSpan>();
    String lines = source.linesWithProse();
    PrivacyRule.find(IN_STRINGS_AND_COMMENTS, lines, inProse);
    source.eachProse((line, start) -> NamedValues.find(line, start, known::isCode, inProse));
    // A program's strings only imitate logs, as in "login: failed", so no name is sure there.
    inProse.replaceAll(
        match ->
            match.reach() == Reach.EVERYWHERE && match.kind() != Hidden.Kind.SECRET
                ? new PrivateSpan(match.start(), match.end(), match.kind(), Reach.HERE)
                : match);
    if (recurring) {
      known.find(lines, inProse);
    }
    var found = new ArrayList<>(source.outsideCode(inProse));
    PrivacyRule.find(IN_CODE, text, found);
    source.findLiterals(literals, found);
    return found;
  }
}
