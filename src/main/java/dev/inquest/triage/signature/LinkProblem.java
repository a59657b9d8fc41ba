package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.text.match.Regex;
import java.util.List;

/** What stopped a link that names no symbol, in words that hold for every linker. */
public final class LinkProblem {
  public static final String MISSING = "missing library ";
  public static final String NOT_PIC = "code that is not position-independent: ";
  public static final String OUT_OF_RANGE = "relocation out of range: ";

  private record Rule(Regex pattern, String words) {
    Rule(String regex, String words) {
      this(Regex.of(regex), words);
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule("(?:cannot find|find library|not found for) -l:?([^\\s:]++)", MISSING),
          new Rule("(?:[Ll]ibrary|[Ff]ramework) '([^']++)' not found", MISSING),
          new Rule("(?:[Ll]ibrary|[Ff]ramework) not (?:found|loaded):? (?!for )(\\S++)", MISSING),
          new Rule("loading shared libraries: ([^\\s:]++)", MISSING),
          new Rule("^(?:LNK1104|LNK1181|could not open)[^'\"]*+['\"]([^'\"]+\\.lib)['\"]", MISSING),
          new Rule("truncated to fit: (\\w++)", OUT_OF_RANGE),
          new Rule("relocation (\\w++) out of range", OUT_OF_RANGE),
          new Rule("(?:relocation|dynamic) (R_\\w++) .*recompile", NOT_PIC),
          new Rule("region [`']([^']++)'", "no room in region "),
          new Rule("^version [`']([^']++)' not found", "missing version "),
          new Rule("hidden symbol [`']([^']++)'", "hidden symbol "));
  private static final Regex TALLY =
      Regex.of("^\\d++ (?:duplicate|unresolved)|^symbol\\(s\\) not found");
  private static final Regex FILE_AFFIXES =
      Regex.of("^lib|\\.(?:a|lib|dll\\.lib|so[.\\d]*+|(?:\\d++\\.)*+dylib)$");

  private LinkProblem() {}

  /** Empty if the failure is no such link, or only counts its errors. */
  public static String of(Failure failure) {
    String message = failure.message();
    if (failure.kind() != Failure.Kind.LINK_ERROR
        || !failure.symbols().isEmpty()
        || message == null
        || TALLY.isIn(message)) {
      return "";
    }
    for (Rule rule : RULES) {
      String name = rule.pattern().group(message);
      if (name != null) {
        return rule.words()
            + (rule.words().equals(MISSING)
                ? FILE_AFFIXES.remove(ForeignPaths.fileName(name))
                : name);
      }
    }
    return MessageBlanking.blankValues(message);
  }
}
