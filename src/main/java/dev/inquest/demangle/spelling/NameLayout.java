package dev.inquest.demangle.spelling;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A name over several lines, with each argument indented under a list that can be folded. */
public final class NameLayout {
  /** An argument that is no longer than this stays on one line. */
  private static final int WIDTH = 48;

  private static final int MAX_DEPTH = 40;
  private static final int OVERVIEW_LINES = 24;

  /** Arguments that are nearly always the defaults. */
  private static final Set<String> USUALLY_DEFAULT =
      Set.of(
          "allocator", "char_traits", "basic_string", "default_delete", "less", "equal_to", "hash");

  /**
   * A list that is spread over lines.
   *
   * @param at where it opens in the name
   * @param dull whether few readers want to see it: it is in the result or a default argument
   */
  public record Fold(int at, int depth, boolean dull) {}

  /** One line. It has a fold if it ends by opening a list, or holds one that is folded. */
  public record Line(int depth, String text, @Nullable Fold fold, boolean folded) {}

  private final Brackets brackets;
  private final String text;

  /** Where the declared name starts, after its type. */
  private final int nameStart;

  public NameLayout(Spelling spelling) {
    text = spelling.text();
    brackets = new Brackets(text);
    NameParts parts = spelling.parts();
    boolean whole = text.length() <= WIDTH || parts.type().isEmpty() || !parts.lead().isEmpty();
    int typeEnd = parts.type().length();
    // The name of a function that returns a function pointer stands inside its type.
    nameStart = whole || brackets.find(text.substring(typeEnd), 0, text.length()) < 0 ? 0 : typeEnd;
  }

  /** Folds what is dull, and what is too deep for the name to be seen at a glance. */
  public Predicate<Fold> overview() {
    int open = 1;
    while (open < MAX_DEPTH && lines(foldedFrom(open + 1)).size() <= OVERVIEW_LINES) {
      open++;
    }
    return foldedFrom(open);
  }

  private static Predicate<Fold> foldedFrom(int depth) {
    return fold -> fold.dull() || fold.depth() >= depth;
  }

  public List<Line> lines(Predicate<Fold> folded) {
    List<Line> lines = new ArrayList<>();
    if (nameStart > 0) {
      add(0, nameStart, 0, folded, lines);
    }
    add(nameStart, text.length(), 0, folded, lines);
    return lines;
  }

  private void add(int from, int to, int depth, Predicate<Fold> folded, List<Line> lines) {
    int opener = nextList(from, to, depth, from);
    if (opener < 0) {
      lines.add(new Line(depth, text.substring(from, to).strip(), null, false));
    }
    for (int start = from; opener >= 0; ) {
      int closer = Math.min(brackets.closer(opener), to);
      int next = nextList(closer + 1, to, depth, from);
      int end = next < 0 ? to : closer + 1;
      String head = text.substring(start, opener + 1).strip();
      String tail = text.substring(closer, end);
      var fold =
          new Fold(
              opener,
              depth,
              opener < nameStart || (depth > 0 && USUALLY_DEFAULT.contains(wordBefore(opener))));
      if (folded.test(fold)) {
        lines.add(new Line(depth, head + "…" + tail, fold, true));
      } else {
        lines.add(new Line(depth, head, fold, false));
        for (int item = opener + 1; item < closer; ) {
          int itemEnd = Math.min(brackets.itemEnd(item, closer) + 1, closer);
          add(item, itemEnd, depth + 1, folded, lines);
          item = itemEnd;
        }
        lines.add(new Line(depth, tail, null, false));
      }
      start = end;
      opener = next;
    }
  }

  /** The next list worth spreading, in a piece of the name that starts at {@code start}, or -1. */
  private int nextList(int from, int to, int depth, int start) {
    if (depth > MAX_DEPTH || (depth > 0 && to - start <= WIDTH)) {
      return -1;
    }
    for (int i = from; i < to; i = brackets.after(i)) {
      if (brackets.opens(i) && spreads(i, depth, to - start)) {
        return i;
      }
    }
    return -1;
  }

  private boolean spreads(int opener, int depth, int pieceLength) {
    int closer = brackets.closer(opener);
    boolean several = brackets.itemEnd(opener + 1, closer) < closer;
    boolean wide = closer - opener > WIDTH / 2;
    return switch (text.charAt(opener)) {
      case '<' -> (wide || (several && depth == 0)) && !PartNames.isAngledPart(text, opener);
      case '(' -> pieceLength > WIDTH && (wide || (several && depth == 0));
      default -> closer - opener > WIDTH;
    };
  }

  private String wordBefore(int index) {
    int start = index;
    while (Brackets.isWord(brackets.at(start - 1))) {
      start--;
    }
    return text.substring(start, index);
  }
}
