package dev.inquest.source;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Splits names into their words. */
public final class Identifiers {
  private static final Pattern WORD =
      Pattern.compile(
          "\\p{Lu}++(?!\\p{Ll})|\\p{Lu}+(?=\\p{Lu}\\p{Ll})|\\p{Lu}?[\\p{Ll}\\p{Lo}\\p{M}]++|\\d++");

  private Identifiers() {}

  /** In lower case: {@code parseHTTPReply_v2} gives parse, http, reply, v and 2. */
  public static List<String> words(String name) {
    return WORD.matcher(name).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
  }
}
