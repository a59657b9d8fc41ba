package dev.inquest.command;

import dev.inquest.command.Option.Role;
import dev.inquest.command.OptionTable.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Reads arguments by one table, and those that they pass on by another. */
final class OptionParser {
  /** {@code -Xclang -mllvm -Xclang -x} is two deep; real commands go no further. */
  private static final int DEEPEST = 4;

  private final OptionTable table;
  private final List<String> words;
  private final int depth;

  private OptionParser(OptionTable table, List<String> words, int depth) {
    this.table = table;
    this.words = words;
    this.depth = depth;
  }

  static List<Option> parse(OptionTable table, List<String> words) {
    return new OptionParser(table, words, 0).all();
  }

  private List<Option> all() {
    var options = new ArrayList<Option>();
    for (int at = 0; at < words.size(); ) {
      at += read(at, options);
    }
    return options;
  }

  /** Adds the options that start at a word, and returns how many words they took. */
  private int read(int at, List<Option> options) {
    Option option = plain(at);
    OptionTable.Match match = option.name().isEmpty() ? null : table.find(words.get(at));
    String inner = match == null ? null : match.entry().inner();
    if (match == null || inner == null || option.value() == null) {
      options.add(option);
      return option.words().size();
    }
    if (depth == DEEPEST) {
      options.add(with(option, option.name(), Purpose.PLUGINS, Role.LOADS_CODE));
      return option.words().size();
    }
    if (match.entry().has(',') || match.entry().has('_')) {
      String separator = match.entry().has(',') ? "," : " ";
      options.addAll(items(option, OptionTable.named(inner), separator));
      return option.words().size();
    }
    return passedOn(at, option, OptionTable.named(inner), options);
  }

  /** The items of {@code -Wl,-rpath,/lib,--as-needed}. */
  private List<Option> items(Option outer, OptionTable inner, String separator) {
    List<String> parts = List.of(Objects.requireNonNull(outer.value()).split(separator, -1));
    var items = new ArrayList<Option>();
    for (Option item : new OptionParser(inner, parts, depth + 1).all()) {
      items.add(nest(outer, item, outer.withValue(String.join(separator, item.words())).words()));
    }
    return items;
  }

  /** An inner option's value comes in a second outer one: {@code -Xclang -load -Xclang a.so}. */
  private int passedOn(int at, Option first, OptionTable inner, List<Option> options) {
    var values = new ArrayList<String>();
    var ends = new ArrayList<Integer>();
    for (int next = at; next < words.size() && values.size() < DEEPEST; ) {
      Option outer = plain(next);
      if (!outer.name().equals(first.name()) || outer.value() == null) {
        break;
      }
      next += outer.words().size();
      values.add(outer.value());
      ends.add(next);
    }
    var found = new ArrayList<Option>();
    int end = ends.get(new OptionParser(inner, values, depth + 1).read(0, found) - 1);
    for (Option item : found) {
      List<String> spelled =
          found.size() == 1 ? words.subList(at, end) : respelled(first, item.words());
      options.add(nest(first, item, spelled));
    }
    return end - at;
  }

  private static List<String> respelled(Option outer, List<String> innerWords) {
    return innerWords.stream().flatMap(word -> outer.withValue(word).words().stream()).toList();
  }

  private static Option nest(Option outer, Option inner, List<String> words) {
    Purpose purpose = outer.purpose() == Purpose.OTHER ? inner.purpose() : outer.purpose();
    Role role = inner.role() == Role.INPUT ? Role.READS_PATH : inner.role();
    // A response file passed to another tool is never expanded here, so it may hold anything.
    if (role == Role.RESPONSE_FILE || outer.role() == Role.LOADS_CODE) {
      role = Role.LOADS_CODE;
    }
    String name = (outer.name() + " " + inner.name()).strip();
    return new Option(name, inner.value(), List.copyOf(words), purpose, role);
  }

  private Option plain(int at) {
    String word = words.get(at);
    if (word.startsWith("@") && word.length() > 1) {
      return new Option("@", word.substring(1), List.of(word), Purpose.INPUTS, Role.RESPONSE_FILE);
    }
    if (!isOption(word)) {
      return operand(word);
    }
    OptionTable.Match match = table.find(word);
    if (match == null) {
      return unlisted(word, Purpose.OTHER, Role.NONE);
    }
    Entry entry = match.entry();
    if (entry.has('~')) {
      return unlisted(word, entry.purpose(), entry.role());
    }
    String rest = word.substring(Math.min(match.length(), word.length()));
    boolean separate = rest.isEmpty() && entry.has('^') && at + 1 < words.size();
    String value = separate ? words.get(at + 1) : rest.isEmpty() ? null : rest;
    if (!rest.isEmpty()
        && (entry.has('=') || word.startsWith("--"))
        && table.isSeparator(rest.charAt(0))) {
      value = rest.substring(1);
    } else if (entry.has(',') && rest.startsWith(",")) {
      value = rest.substring(1);
    }
    List<String> taken = List.copyOf(words.subList(at, separate ? at + 2 : at + 1));
    var option = new Option(entry.name(), value, taken, entry.purpose(), entry.role());
    return entry.name().equals("-D") ? definition(option) : option;
  }

  /** Each macro or variable is an option of its own, so that two values of it can be compared. */
  private Option definition(Option option) {
    String text = option.value();
    if (text == null) {
      return option;
    }
    int equals = text.indexOf('=');
    String name = equals < 0 ? text : text.substring(0, equals);
    String value = equals < 0 ? null : text.substring(equals + 1);
    if (!table.has("variables")) {
      return new Option("-D" + name, value, option.words(), option.purpose(), option.role());
    }
    String untyped = name.contains(":") ? name.substring(0, name.indexOf(':')) : name;
    return new Option("-D" + untyped, value, option.words(), Variables.purpose(untyped), Role.NONE);
  }

  private boolean isOption(String word) {
    if (table.has("bare")) {
      return true;
    }
    if (word.startsWith("/") && table.has("slashes")) {
      // clang-cl on Unix is given absolute paths, which no option but /F… and /T… ends like.
      return word.indexOf('/', 1) < 0 || !Options.isSourceFile(word) || word.matches("/[FT].*+");
    }
    return word.startsWith("-") && word.length() > 1;
  }

  private Option operand(String word) {
    int equals = word.indexOf('=');
    if (table.has("variables") && equals > 0) {
      String name = word.substring(0, equals);
      return new Option(
          name, word.substring(equals + 1), List.of(word), Variables.purpose(name), Role.NONE);
    }
    if (word.startsWith("+") && table.has("rustup")) {
      return new Option("+", word.substring(1), List.of(word), Purpose.PLUGINS, Role.LOADS_CODE);
    }
    return table.has("goals")
        ? new Option("", word, List.of(word), Purpose.ACTION, Role.NONE)
        : new Option("", word, List.of(word), Purpose.INPUTS, Role.INPUT);
  }

  /** An option that the table knows only by its start, or not at all. */
  private Option unlisted(String word, Purpose purpose, Role role) {
    int end = 0;
    while (end < word.length() && !table.isSeparator(word.charAt(end))) {
      end++;
    }
    String value = end < word.length() ? word.substring(end + 1) : null;
    var option = new Option("", value, List.of(word), purpose, role);
    String name = table.normalise(word.substring(0, end));
    boolean guess = role == Role.NONE && value != null && table.has("compiles");
    return with(option, name, purpose, guess ? guessRole(name) : role);
  }

  /**
   * No table lists every option, so one whose name suggests that it loads code or writes a file is
   * treated as doing so.
   */
  private static Role guessRole(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.contains("plugin") || lower.endsWith("-tool") || lower.endsWith("-exec")) {
      return Role.LOADS_CODE;
    }
    for (String ending : List.of("-file", "-filename", "-dir", "-directory", "-path", "-output")) {
      if (lower.endsWith(ending)) {
        return Role.OUTPUT;
      }
    }
    return Role.NONE;
  }

  private static Option with(Option option, String name, Purpose purpose, Role role) {
    return new Option(name, option.value(), option.words(), purpose, role);
  }
}
