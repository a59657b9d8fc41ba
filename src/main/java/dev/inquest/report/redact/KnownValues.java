package dev.inquest.report.redact;

import dev.inquest.report.redact.Match.Reach;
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

  private static final Pattern BETWEEN_NAMES = Pattern.compile(",? |\\\\ |%20|,|@.*");
  private static final Pattern AFTER_HOST = Pattern.compile("\\..*");
  private static final Pattern PUNCTUATION = Pattern.compile("[ ._-]");
  private static final Pattern PLAIN_WORD = Pattern.compile("\\d{0,7}|[A-Za-z]{0,7}|.{0,5}");
  private static final int SHORTEST_NAME = 3;

  /** Keeps the search linear when thousands of values start with the same word. */
  private static final int MOST_ALIKE = 200;

  private final Set<String> code;
  private final Set<String> names = new HashSet<>();
  private final Set<String> added = new HashSet<>();
  private final Map<String, List<Value>> byFirstWord = new HashMap<>();

  /** Where a value is hidden. Each holds those before it. */
  private enum Where {
    AS_FOLDER,
    AS_SPELLED,
    ANYWHERE
  }

  /** {@code lead} is the length of what stands before the first word. */
  private record Value(String text, int lead, Hidden.Kind kind, Where where) {}

  /** {@code code} holds the words of the program's own names, in lower case. */
  KnownValues(Set<String> code) {
    this.code = code;
  }

  boolean isName(String name) {
    return names.contains(lower(name));
  }

  void add(String value, Hidden.Kind kind, Reach reach) {
    switch (kind) {
      case USER, HOST -> {
        addName(value, kind, reach);
        if (kind == Hidden.Kind.USER && PUNCTUATION.matcher(value).find()) {
          // A path or a name that is made into a file's name has other punctuation.
          for (String mark : List.of("_", "-", ".", "")) {
            addName(PUNCTUATION.matcher(value).replaceAll(mark), kind, reach);
          }
        }
        // John Smith recurs as John; build7.example.org recurs as build7.
        for (String part :
            (kind == Hidden.Kind.USER ? BETWEEN_NAMES : AFTER_HOST).split(value, -1)) {
          if (part.length() >= SHORTEST_NAME && Character.isLetter(part.charAt(0))) {
            addName(part, kind, reach);
          }
        }
      }
      case SECRET -> {
        if (!PLAIN_WORD.matcher(value).matches() && !isCommon(lower(value))) {
          index(value, kind, Where.ANYWHERE);
        }
      }
      case EMAIL -> {}
    }
  }

  private boolean isCommon(String word) {
    return Words.isTechnical(word) || code.contains(word);
  }

  private void addName(String name, Hidden.Kind kind, Reach reach) {
    String key = lower(name);
    boolean sure = reach == Reach.EVERYWHERE;
    if (sure) {
      names.add(key);
    }
    // A user called "build" or "llvm" is hidden only where the text says that it is a user.
    if (!added.add(reach + (sure ? key : name)) || Words.isTechnical(key)) {
      return;
    }
    boolean inCode = code.containsAll(wordsOf(key));
    if (key.length() < SHORTEST_NAME || Words.isOrdinary(key) || inCode) {
      // A library's folder bears the name of its account and of its namespace.
      if (sure || !inCode) {
        index(name, kind, Where.AS_FOLDER);
      }
    } else {
      index(name, kind, sure ? Where.ANYWHERE : Where.AS_SPELLED);
    }
  }

  private void index(String text, Hidden.Kind kind, Where where) {
    Matcher first = WORD.matcher(text);
    if (first.find()) {
      var value = new Value(text, first.start("word"), kind, where);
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
    boolean folder = isSeparator(charAt(text, start - 1)) && isSeparator(charAt(text, end));
    if (value.where() == Where.AS_FOLDER
        || (value.where() == Where.AS_SPELLED && !text.startsWith(value.text(), start))) {
      return folder;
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
}
