package dev.inquest.report.redact;

import dev.inquest.platform.LocalUser;
import dev.inquest.report.redact.PrivateSpan.Reach;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Names and secrets that were recognised in one place, and are then hidden wherever they recur. */
final class KnownValues {
  /** Hex digits that belong to an escape are not the start of a word: {@code %2Falice}. */
  private static final Pattern WORD =
      Pattern.compile("(?:%[2-5][0-9A-F]|\\\\5C)?+(?<word>[\\p{L}\\p{N}\\p{M}]++)");

  private static final Pattern BETWEEN_NAMES = Pattern.compile(",? |\\\\ |%20|,|@.*");
  private static final Pattern AFTER_HOST = Pattern.compile("\\..*");
  private static final Pattern PUNCTUATION = Pattern.compile("[ ._-]");
  private static final Pattern PLAIN_WORD = Pattern.compile("\\d{0,7}|[A-Za-z]{0,7}|.{0,5}");
  private static final int SHORTEST_NAME = 3;
  private static final int LONGEST_IDENTIFIER = 200;

  /** Keeps the search linear when thousands of values start with the same word. */
  private static final int MOST_ALIKE = 200;

  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");
  private static final Pattern AT_HOST = Pattern.compile("@([A-Za-z][\\w-]{2,62}+)(?![.@])");

  private final String home;

  /** The program's own identifiers, and in lower case the words of those in its frames. */
  private final Set<String> code = new HashSet<>();

  private final Set<String> added = new HashSet<>();
  private final Map<String, List<Value>> byFirstWord = new HashMap<>();

  /** Where a value is hidden. Each constant includes those before it. */
  private enum Where {
    AS_FOLDER,
    AS_SPELLED,
    ANYWHERE
  }

  /** {@code lead} is the length of what stands before the first word. */
  private record Value(String text, int lead, Hidden.Kind kind, Where where) {}

  KnownValues(LocalUser self) {
    home = self.home();
  }

  /** A function, a module or a pass. Give these before any value. */
  void addCodeName(String name) {
    for (String piece : name.split(" ", -1)) {
      // A lambda's name can hold the path of its file, and an initializer's a flattened one.
      if (!StringUtils.containsAny(piece, '/', '\\') && !piece.matches(".*_(?:home|Users)_.*")) {
        code.add(piece);
        code.addAll(wordsOf(piece));
        IDENTIFIER.matcher(piece).results().map(MatchResult::group).forEach(code::add);
      }
    }
  }

  void addIdentifiers(Set<String> identifiers) {
    code.addAll(identifiers);
  }

  boolean isCode(String name) {
    return code.contains(name);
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
        if (!PLAIN_WORD.matcher(value).matches()
            && !ValueSpelling.isTechnical(value)
            && !isCode(value)) {
          index(value, kind, Where.ANYWHERE);
        }
      }
      case EMAIL -> {}
    }
  }

  private void addName(String name, Hidden.Kind kind, Reach reach) {
    String key = lower(name);
    boolean sure = reach == Reach.EVERYWHERE;

    // A user called "build" or "llvm" is hidden only where the text says that it is a user.
    if (!added.add(reach + (sure ? key : name)) || ValueSpelling.isTechnical(key)) {
      return;
    }
    boolean inCode = isCode(name) || code.containsAll(wordsOf(key));
    if (key.length() < SHORTEST_NAME || ValueSpelling.isOrdinary(key) || inCode) {
      // A name that the code uses too, such as a namespace, is hidden only if it is surely a
      // user's.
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

  void find(String text, List<PrivateSpan> found) {
    findHome(text, found);
    if (byFirstWord.isEmpty()) {
      return;
    }
    for (Matcher word = WORD.matcher(text); word.find(); ) {
      for (Value value : byFirstWord.getOrDefault(lower(word.group("word")), List.of())) {
        int start = word.start("word") - value.lead();
        int end = start + value.text().length();
        if (text.regionMatches(true, start, value.text(), 0, value.text().length())
            && !Character.isLetterOrDigit(charAt(text, end))
            && fits(value, text, start, end)) {
          found.add(new PrivateSpan(start, end, value.kind(), Reach.HERE));
          Matcher host = AT_HOST.matcher(text).region(end, text.length());
          if (value.kind() == Hidden.Kind.USER
              && host.lookingAt()
              && !host.group(1).equals("entry")) {
            found.add(new PrivateSpan(host.start(1), host.end(), Hidden.Kind.HOST, Reach.HERE));
          }
        }
      }
    }
  }

  /** This user's home can be anywhere, and need not bear their name. */
  private void findHome(String text, List<PrivateSpan> found) {
    int name = Math.max(home.lastIndexOf('/'), home.lastIndexOf('\\')) + 1;
    if (name <= 1 || name == home.length()) {
      return;
    }
    for (int at = text.indexOf(home); at >= 0; at = text.indexOf(home, at + home.length())) {
      if (!Character.isLetterOrDigit(charAt(text, at + home.length()))) {
        found.add(new PrivateSpan(at + name, at + home.length(), Hidden.Kind.USER, Reach.HERE));
      }
    }
  }

  private boolean fits(Value value, String text, int start, int end) {
    if (isSeparator(charAt(text, start - 1)) && isSeparator(charAt(text, end))) {
      return true;
    }
    return value.where() != Where.AS_FOLDER
        && (value.where() == Where.ANYWHERE || text.startsWith(value.text(), start))
        && !isCode(identifierAround(text, start, end))
        && (value.kind() == Hidden.Kind.SECRET
            || (!text.startsWith("::", end) && !text.startsWith("::", start - 2)));
  }

  private static String identifierAround(String text, int start, int end) {
    int from = start;
    int to = end;
    while (start - from < LONGEST_IDENTIFIER && isInIdentifier(charAt(text, from - 1))) {
      from--;
    }
    while (to - end < LONGEST_IDENTIFIER && isInIdentifier(charAt(text, to))) {
      to++;
    }
    return text.substring(from, to);
  }

  private static boolean isInIdentifier(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }

  private static boolean isSeparator(char c) {
    return c == '/' || c == '\\';
  }

  private static char charAt(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
  }

  private static List<String> wordsOf(String text) {
    return WORD.matcher(text).results().map(word -> lower(word.group("word"))).toList();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
