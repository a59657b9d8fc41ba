package dev.inquest.report.redact;

import dev.inquest.platform.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names and secrets that one place gave away, and that are then hidden wherever they recur. */
final class KnownValues {
  /** Hex digits that belong to an escape are not the start of a word: {@code %2Falice}. */
  private static final Pattern WORD =
      Pattern.compile("(?:%[2-5][0-9A-F]|\\\\5C)?+(?<word>[\\p{L}\\p{N}\\p{M}]++)");

  private static final Set<String> TECHNICAL = words("technical-names.txt");
  private static final Set<String> ORDINARY = words("ordinary-names.txt");
  private static final Pattern PLAIN_WORD = Pattern.compile("\\d{0,7}|[A-Za-z]{0,7}|.{0,5}");
  private static final int SHORTEST_NAME = 3;

  /** Keeps the search linear when thousands of values start with the same word. */
  private static final int MOST_ALIKE = 200;

  private final Set<String> code;
  private final Set<String> names = new HashSet<>();
  private final Map<String, List<Value>> byFirstWord = new HashMap<>();

  /** {@code lead} is the length of what stands before the first word. */
  private record Value(String text, int lead, Hidden.Kind kind, boolean onlyAsFolder) {}

  /** {@code code} holds the words of the program's own names, in lower case. */
  KnownValues(Set<String> code) {
    this.code = code;
  }

  boolean isName(String name) {
    return names.contains(lower(name));
  }

  void add(String value, Hidden.Kind kind) {
    switch (kind) {
      case USER, HOST -> {
        addName(value, kind);
        // John Smith recurs as John; build7.example.org recurs as build7.
        String[] parts = value.split(kind == Hidden.Kind.USER ? " |\\\\ |%20|@.*" : "\\..*", -1);
        for (String part : parts) {
          if (part.length() >= SHORTEST_NAME && Character.isLetter(part.charAt(0))) {
            addName(part, kind);
          }
        }
      }
      case SECRET -> {
        if (!PLAIN_WORD.matcher(value).matches() && !isCommon(lower(value))) {
          index(value, kind, false);
        }
      }
      case EMAIL -> {}
    }
  }

  private boolean isCommon(String word) {
    return TECHNICAL.contains(word) || code.contains(word);
  }

  private void addName(String name, Hidden.Kind kind) {
    String key = lower(name);
    // A user called "build" or "llvm" is hidden only where the text says that it is a user.
    if (names.add(key) && !TECHNICAL.contains(key)) {
      boolean inCode = code.containsAll(wordsOf(key));
      index(name, kind, key.length() < SHORTEST_NAME || ORDINARY.contains(key) || inCode);
    }
  }

  private void index(String text, Hidden.Kind kind, boolean onlyAsFolder) {
    Matcher first = WORD.matcher(text);
    if (first.find()) {
      var value = new Value(text, first.start("word"), kind, onlyAsFolder);
      var alike = byFirstWord.computeIfAbsent(lower(first.group("word")), _ -> new ArrayList<>());
      if (alike.size() < MOST_ALIKE && !alike.contains(value)) {
        alike.add(value);
      }
    }
  }

  /** In {@code source}, a name that is not in a path may be an identifier, and is left alone. */
  void find(String text, boolean source, List<Match> found) {
    if (byFirstWord.isEmpty()) {
      return;
    }
    for (Matcher word = WORD.matcher(text); word.find(); ) {
      for (Value value : byFirstWord.getOrDefault(lower(word.group("word")), List.of())) {
        int start = word.start("word") - value.lead();
        int end = start + value.text().length();
        if (text.regionMatches(true, start, value.text(), 0, value.text().length())
            && !Character.isLetterOrDigit(charAt(text, end))
            && fits(value, text, start, end, source)) {
          found.add(new Match(start, end, value.kind()));
        }
      }
    }
  }

  private static boolean fits(Value value, String text, int start, int end, boolean source) {
    if (value.kind() == Hidden.Kind.SECRET) {
      return true;
    }
    if (value.onlyAsFolder()) {
      return isSeparator(charAt(text, start - 1)) && isSeparator(charAt(text, end));
    }
    if (source) {
      // Renaming an identifier could merge it with another, or part it from its mangled form.
      return SourceText.isInStringOrComment(text, start);
    }
    return !text.startsWith("::", end) && !text.startsWith("::", start - 2);
  }

  private static boolean isSeparator(char c) {
    return c == '/' || c == '\\';
  }

  private static char charAt(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
  }

  static List<String> wordsOf(String text) {
    return WORD.matcher(text).results().map(word -> lower(word.group("word"))).toList();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String resource) {
    String text = String.join(" ", Resources.dataLines(KnownValues.class, resource));
    return Set.copyOf(List.of(text.split(" ", -1)));
  }
}
