package dev.inquest.report.redact;

import dev.inquest.platform.Resources;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words that can be a name, and are more often something else. */
final class Words {
  private static final Set<String> TECHNICAL = read("technical-names.txt");
  private static final Set<String> ORDINARY = read("ordinary-names.txt");

  private Words() {}

  /** Whether it names a tool, a job or a project, and so identifies nobody. */
  static boolean isTechnical(String word) {
    return TECHNICAL.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Whether it is a person's name and also a word of compilers' messages. */
  static boolean isOrdinary(String word) {
    return ORDINARY.contains(word.toLowerCase(Locale.ROOT));
  }

  private static Set<String> read(String resource) {
    String text = String.join(" ", Resources.dataLines(Words.class, resource));
    return Set.copyOf(List.of(text.split(" ", -1)));
  }
}
