package dev.inquest.issue;

import dev.inquest.command.CommandLines;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What one line of a report looks like, taken by itself. */
enum LineKind {
  BLANK,
  /** What was typed at a shell's prompt, or a compiler's command line without one. */
  COMMAND,
  OUTPUT,
  CODE,
  /** Code only between lines of code: a comment, a label, a type on a line of its own. */
  UNCLEAR,
  PROSE;

  /**
   * Only this many characters at each end of a line are looked at, which bounds the patterns' cost.
   */
  private static final int ENDS = 300;

  private static final Pattern OUTPUT_START =
      Pattern.compile(
          "(?:fatal )?(?:error|warning|note|help)(?:\\[\\w++\\])?: \\S|[^\\s:]++:\\d++(?::\\d++)?:"
              + " |\\S++: (?:In |fatal |error|warning|note|internal compiler)|In file included from"
              + " |\\h*+(?:\\d++|LL) ++\\|(?: |$)|\\h*+--> \\S|thread"
              + " '.*(?:panicked|overflowed)|Stack dump|PLEASE |LLVM ERROR|UNREACHABLE |\\S.*:"
              + " Assertion .*failed|Assertion failed|\\h*+#\\d++ ++(?:0x|\\[)|\\h*+\\d++:"
              + " ++0x|0x\\p{XDigit}{5,}+ |\\d\\.\\h++(?:Program arg|Running pass|<eof>)|stack"
              + " backtrace:|query stack during|Segmentation fault|Aborted\\b|Illegal"
              + " instruction|\\*\\*\\* (?:Bad|IR Dump)|# (?:Machine code|After )|during \\w++"
              + " pass: |\\h*+(?:Compiling|Checking) \\S++ v\\d|Compiler"
              + " returned|[A-Z][^.;{}=/]{15,}[a-z)]!$|diff --git |--- a/|@@ -\\d|rustc 1\\.\\d");
  private static final Pattern CODE_START =
      Pattern.compile(
          "#\\h*+(?:include\\h*+[<\"]|import\\h*+[<\"]|define"
              + " \\w|if(?:n?def)?\\b|else$|elif\\b|endif|pragma \\w|undef \\w|\\d++"
              + " \")|#!?\\[\\w|(?:define|declare) [^@]*+@|attributes #\\d|(?:target"
              + " \\w++|source_filename|[@%$!][\\w.$\"-]++) ="
              + " |template\\h*+<|[})\\]]|(?:pub(?:\\(\\w++\\))? )?(?:(?:async|const|unsafe|extern"
              + " \"\\w++\") )*+fn \\w++[(<]|impl<|(?:;|//|#) ?RUN:|//@|//"
              + " ?(?:compile-flags|edition):|; ModuleID|/\\* \\{ dg-|---"
              + " \\|$|body:\\h++\\||@(?:interface|implementation|end)\\b");
  private static final Pattern CODE_END =
      Pattern.compile("[;{}]\\h*+(?://.*|/\\*.*\\*/\\h*+|\\\\)?$");
  private static final Pattern COMMENT = Pattern.compile("//|/\\*|; |\\* |\\*/");
  private static final Pattern SENTENCE =
      Pattern.compile(
          "(?i)(?:^|\\h)(?:the|is|are|was|it|this|that|with|when|i|we|and|but|of|to|on|an|you|does"
              + "|has|have|not|my|gives|following) [a-z`]");
  private static final Pattern TEXT_IN_CODE =
      Pattern.compile("\"[^\"]*+\"|//.*|/\\*.*|(?<=\\s); .*| to (?=i\\d|ptr|float|double|half)");
  private static final Pattern HEADING =
      Pattern.compile("#++ |\\*\\*|[-=_*]{3,}+$|`|[A-Z].*[.:?!]$");

  private static final Pattern ZSH_PROMPT =
      Pattern.compile("^➜ {2}\\S++ (?:git:\\(\\S+\\) (?:✗ )?)?");
  private static final Pattern UNPROMPTED =
      Pattern.compile("cat (?:[\\w./+-]++\\h*+$|.*<<.*)|\\./[\\w.-]++|cargo [+\\w].*");

  static LineKind of(PostLine line) {
    String whole = line.text().stripTrailing();
    if (whole.isEmpty()) {
      return BLANK;
    }
    String raw =
        whole.length() <= 2 * ENDS
            ? whole
            : whole.substring(0, ENDS) + whole.substring(whole.length() - ENDS);
    String text = raw.stripLeading();
    if (CODE_START.matcher(text).lookingAt()) {
      return CODE;
    } else if (OUTPUT_START.matcher(raw).lookingAt()) {
      return OUTPUT;
    } else if (COMMENT.matcher(text).lookingAt()) {
      return UNCLEAR;
    } else if (typed(text).isPresent()) {
      return COMMAND;
    }
    boolean endsLikeCode = StringUtils.containsAny(text, ";{}") && CODE_END.matcher(text).find();
    long smallWords =
        SENTENCE.matcher(TEXT_IN_CODE.matcher(text).replaceAll("")).results().limit(2).count();
    if (endsLikeCode && smallWords < 2) {
      return CODE;
    }
    return smallWords > 0 || HEADING.matcher(text).lookingAt() ? PROSE : UNCLEAR;
  }

  /** The command on a line, without its prompt. */
  static Optional<String> typed(String line) {
    String text = ZSH_PROMPT.matcher(line.strip()).replaceFirst("\\$ ");
    if (text.startsWith("`") || text.matches("%[\\w.].*")) {
      return Optional.empty();
    }
    String bare = CommandLines.withoutLabel(text);
    return CommandLines.afterPrompt(text)
        .or(() -> Optional.of(bare).filter(rest -> !rest.startsWith("`") && isCommand(rest)));
  }

  private static boolean isCommand(String text) {
    return UNPROMPTED.matcher(text).matches()
        ? !SENTENCE.matcher(text).find()
        : !CommandLines.recognise(text, null).isEmpty();
  }
}
