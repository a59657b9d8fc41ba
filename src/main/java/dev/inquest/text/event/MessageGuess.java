package dev.inquest.text.event;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.match.Regex;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Finds the message of a failure whose wording no dialect knows. Each free line near the stack or
 * banner is scored by its words, by its distance, and by whether a program or a person wrote it.
 */
public final class MessageGuess {
  /** Words that give a reason for stopping. */
  private static final Regex REASON =
      Regex.of(
          "(?i)assert(?:ion)?\\b.*fail|fail(?:ed|ure)\\W+\\w*assert|\\bassert(?:ion)?(?:"
              + " error)?[:(]|check\\w*+\\W.*fail|fail\\w*+\\W+d?check|\\bfatal\\b|\\bpanic|internal"
              + " (?:compiler )?error|unreachable|unimplemented|not (?:yet"
              + " )?implemented|un(?:handled|caught) exception|out of memory|stack overflow|runtime"
              + " error|-(?:critical|error) \\*\\*|\\d: \\w*abort\\w*+\\(|(?-i:\\bBUG\\b|ASSERT)");

  /** Words that say only how a program ended. */
  private static final Regex END =
      Regex.of(
          "(?i)\\bsignal\\W{1,3}\\d++|(?-i:\\bSIG[A-Z]{3,4}\\b|\\bEXC(?:EPTION)?_[A-Z_]++)|segmentation"
              + " (?:fault|violation)|segfault|access violation|bus error|illegal"
              + " instruction|floating.point exception|page fault|\\b0xc0000\\h{3}\\b");

  /** Weaker words, which count only on the line directly above the stack. */
  private static final Regex TROUBLE =
      Regex.of(
          "(?i)\\b(?:error|exception|died|crashed|abort\\w*+|invalid|unexpected|unknown|unsupported|unhandled|cannot|failed)\\b");

  /** An ordinary diagnostic, a command, a heading of a stack, or a build's own last words. */
  private static final Regex OTHER =
      Regex.of(
          "(?i)[\\d)]: (?:fatal"
              + " error|error|warning|note|remark)\\b|^(?:warning|note|help|error\\[)|^\\$ |^\\d*+"
              + " *+\\| | -\\w\\S*+ -|(?:errors?|warnings?) generated|too many errors|aborting due"
              + " to|\\*\\*\\* \\[|^FAILED: |^=>|https?://|^\\W*+(?:\\w++ ){0,3}(?:back ?|stack"
              + " ?)trace\\W*+$|^(?:labels|\\S++ · )");

  private static final Regex HEADING =
      Regex.of("(?i)(?:back ?trace|stack ?trace|call (?:trace|stack))\\W*+$");
  private static final Regex PERSONAL =
      Regex.of(
          "\\b(?:I|[Ww]e|[Mm]y|me|[Oo]ur|[Yy]ou)\\b(?![/=.:-])|\\?$|^(?:[-*+]"
              + " )?(?:Fix|Add|Avoid|Handle|Prevent|Don't)(?:e[sd]|s)? ");
  private static final Regex SMALL_WORD =
      Regex.of(
          "(?i)(?<![\\w'/.-])(?:the|an?|is|was|it|this|that|when|if|but|and|then|there|gets?|like|which|should|would|will|here|some|also)(?="
              + " )");
  private static final Regex CODE =
      Regex.of("\\S;$|\\{$|^(?://|/\\*|#(?:define|if|include)|case )|\\w\\(f?\"|\"\\)[;,]?$");
  private static final Regex TITLE =
      Regex.of("^#{1,3} (?! )|^(?i:title|subject): |^<(?:title|h\\d)>");
  private static final Regex DECORATION =
      Regex.of("^(?:\\[?\\d++\\] |[#*=!\\s-]++)++|[\\s*=]++$|\\*\\*(?=\\w)|(?<=\\w)\\*\\*.*");
  private static final Regex PLACE =
      Regex.of(
          "((?:[A-Za-z]:)?[\\w./\\\\+-]*\\w\\.(?:c|cc|cpp|cxx|h|hh|hpp|mm?|rs|zig|d|cu))\"?(?::|\\(|,?"
              + " line |\\] \\[Line: )(\\d++)");
  private static final int LONGEST = 600;
  private static final int FARTHEST = 12;

  /** A score above this is of a program's own line; prose scores less, and a title 0. */
  private static final int PRINTED = FARTHEST;

  /** A score above this is of a nearby line that gives a reason or a signal. */
  private static final int STRONG = 2 * FARTHEST;

  private record Candidate(int distance, String text, boolean reason, int score) {}

  private MessageGuess() {}

  /**
   * True if the line is prose or source code, and not a program's output. {@code from} is where the
   * crash words in it start.
   */
  public static boolean isProseOrCode(String text, int from) {
    String before = text.substring(0, from);
    return text.length() > LONGEST
        || TITLE.isIn(text)
        || CODE.isIn(text)
        || PERSONAL.isIn(before)
        || (PERSONAL.isIn(text) && SMALL_WORD.all(text).size() > 1 && !text.contains("report"))
        || SMALL_WORD.all(before).size() > (before.endsWith("`") || before.endsWith("\"") ? 0 : 1);
  }

  /** The line without decoration such as {@code ***}, {@code ===} or {@code [1234]}. */
  static String plain(String text) {
    return DECORATION.remove(text);
  }

  /**
   * True if a program's failure message, or a heading such as "Backtrace:", stands just above the
   * cursor.
   */
  static boolean hasCrashAbove(LineCursor cursor) {
    Candidate best = best(cursor, 0, -1);
    return (best != null && best.score() > STRONG) || HEADING.isIn(cursor.text(-1));
  }

  /** Gives an event that has no message the best line near it. */
  static void choose(LineCursor cursor, Assembler assembler, Event event) {
    if (event.message != null
        || event.isLink()
        || event.kind == Kind.SANITIZER
        || event.secondHand
        || "rustc".equals(event.tool)) {
      return;
    }
    if (event.kind == Kind.CRASH && event.outcome == null && event.stacks.isEmpty()) {
      return;
    }
    cursor.at = event.firstLine;
    Candidate best = best(cursor, 0, -1);
    int top = event.stacks.isEmpty() ? 0 : event.stacks.getFirst().line - cursor.at;
    Candidate inside = top > 0 ? best(cursor, top, -1) : null;
    best = inside != null && inside.reason() && inside.score() > STRONG ? inside : best;
    if (best == null && event.has(Assembler.HEADLESS)) {
      best = best(cursor, event.lastLine - cursor.at, 1);
    }
    boolean printed = best != null && best.score() > PRINTED;
    if (best == null
        || (event.outcome != null && !(best.reason() && best.score() > STRONG))
        || (!printed && event.kind != Kind.CRASH)) {
      return;
    }
    Fragment facts = Fragment.continuation();
    MatchResult place = PLACE.in(best.text());
    if (!best.reason()) {
      facts.outcome(best.text());
    } else if (place != null) {
      facts.location(place.group(1), place.group(2), null);
    }
    event.addFacts(
        facts
            .message(best.reason() ? best.text() : null)
            .signal(END.isIn(best.text()) ? Signals.in(best.text()) : null),
        false);
    if (printed) {
      assembler.take(event, best.distance());
    }
  }

  /**
   * The best candidate above ({@code step} -1) or below (+1) a line, stopping at another event or a
   * prompt.
   */
  private static @Nullable Candidate best(LineCursor cursor, int from, int step) {
    Candidate best = null;
    for (int at = from + step, apart = 0;
        apart < (step < 0 ? FARTHEST : 2) && Math.abs(at - from) <= 2 * FARTHEST;
        at += step) {
      String text = cursor.text(at);
      if (!text.isEmpty() && !cursor.isFree(at) && (at < 0 || step > 0)) {
        break;
      }
      Candidate line =
          cursor.isFree(at) && !cursor.text(at + 1).startsWith("^")
              ? candidate(text, at, apart, at == from + step)
              : null;
      best = line != null && (best == null || line.score() > best.score()) ? line : best;
      if (text.startsWith("$ ")) {
        break;
      }
      apart += text.isEmpty() ? 0 : 1;
    }
    return best;
  }

  /**
   * Scores a line: a reason beats a signal, which beats other trouble, and nearer beats farther.
   */
  private static @Nullable Candidate candidate(String text, int at, int apart, boolean next) {
    MatchResult end = END.in(text);
    MatchResult reason = REASON.in(text);
    MatchResult cue =
        reason != null
            ? reason
            : end != null ? end : next && text.split(" ", 4).length > 2 ? TROUBLE.in(text) : null;
    if (cue == null || OTHER.isIn(text) || CODE.isIn(text) || text.length() > LONGEST) {
      return null;
    }
    boolean signal = end != null && Signals.in(text) != null;
    if (isProseOrCode(text, cue.start()) || (text.endsWith(":") && SMALL_WORD.isIn(text))) {
      // People describe one bug in different words, so only a signal's name or a quoted message is
      // kept.
      boolean title = TITLE.isIn(text);
      boolean quoted = title && reason != null && text.indexOf(": ", reason.start()) > 0;
      String words =
          quoted ? text.substring(cue.start()) : end != null && signal ? end.group() : null;
      return words == null ? null : new Candidate(at, words, false, title ? 0 : FARTHEST - apart);
    }
    int weight = reason != null && !signal ? 4 : end != null ? 3 : 2;
    boolean heading = text.endsWith(":") && weight == 2;
    return heading
        ? null
        : new Candidate(
            at, plain(text), !signal && end == null, weight * FARTHEST - apart * (weight - 1));
  }
}
