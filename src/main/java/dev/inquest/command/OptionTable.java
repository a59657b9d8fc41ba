package dev.inquest.command;

import dev.inquest.platform.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The options of one family of programs, read from a resource that {@code cc.options} explains. */
final class OptionTable {
  private static final Map<String, OptionTable> LOADED = new ConcurrentHashMap<>();

  /**
   * @param forms the marks that follow the name in the table
   * @param inner the table that reads the value, for an option that passes others on
   */
  record Entry(
      String name, String forms, Purpose purpose, Option.Role role, @Nullable String inner) {
    boolean has(char form) {
      return forms.indexOf(form) >= 0;
    }
  }

  /** An entry, and how many characters of the word its name covers. */
  record Match(Entry entry, int length) {}

  private final Map<String, Entry> entries = new HashMap<>();
  private List<String> traits = List.of();
  private int longest;

  static OptionTable named(String name) {
    return LOADED.computeIfAbsent(name, OptionTable::new);
  }

  private OptionTable(String name) {
    for (String line : Resources.dataLines(OptionTable.class, name + ".options")) {
      int colon = line.indexOf(": ");
      List<String> head = List.of(line.substring(0, colon).split(" "));
      List<String> spellings = List.of(line.substring(colon + 2).split(" "));
      if (head.getFirst().equals("traits")) {
        traits = spellings;
      } else {
        add(head, spellings);
      }
    }
  }

  private void add(List<String> head, List<String> spellings) {
    Purpose purpose = Purpose.valueOf(head.getFirst());
    Option.Role role = Option.Role.NONE;
    String inner = null;
    for (String word : head.subList(1, head.size())) {
      if (word.startsWith(">")) {
        inner = word.substring(1);
      } else {
        role = Option.Role.valueOf(word);
      }
    }
    for (String spelling : spellings) {
      int end = spelling.length();
      while (end > 0 && "=*^~,_".indexOf(spelling.charAt(end - 1)) >= 0) {
        end--;
      }
      String[] names = spelling.substring(0, end).split("\\|");
      var entry = new Entry(names[0], spelling.substring(end), purpose, role, inner);
      for (String name : names) {
        entries.put(name, entry);
        longest = Math.max(longest, name.length());
      }
    }
  }

  boolean has(String trait) {
    return traits.contains(trait);
  }

  /** The word as the table would spell it. Only a second dash is ever dropped. */
  String normalise(String word) {
    String spelled = has("any-case") ? word.toLowerCase(Locale.ROOT) : word;
    if (has("slashes") && spelled.startsWith("/")) {
      return "-" + spelled.substring(1);
    }
    return has("any-dashes") && spelled.startsWith("--") ? spelled.substring(1) : spelled;
  }

  /** The entry with the longest name that fits the word. */
  @Nullable Match find(String word) {
    String spelled = normalise(word);
    int dropped = word.startsWith("--") && has("any-dashes") ? 1 : 0;
    for (int length = Math.min(spelled.length(), longest); length >= 0; length--) {
      Entry entry = entries.get(spelled.substring(0, length));
      if (entry != null && fits(entry, spelled, length, dropped == 1)) {
        return new Match(entry, length + dropped);
      }
    }
    return null;
  }

  private boolean fits(Entry entry, String word, int length, boolean longForm) {
    return length == word.length()
        || entry.has('~')
        || (entry.has('*') && !longForm && (!entry.has(',') || word.charAt(length) == ','))
        || (entry.has('=') && isSeparator(word.charAt(length)));
  }

  boolean isSeparator(char c) {
    return c == '=' || (c == ':' && has("slashes"));
  }
}
