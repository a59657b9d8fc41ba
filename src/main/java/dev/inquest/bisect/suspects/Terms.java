package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The parts of words in a failure, and finds them in any text in one pass.
 *
 * <p>A term is the stem of one part, or of two neighbouring parts. Case and punctuation do not
 * count, so {@code llvm.arm.get.fpscr}, {@code int_arm_get_fpscr} and {@code getFPSCR} share the
 * terms "fpscr" and "get fpscr", and "vectorizer" matches {@code LoopVectorize}.
 */
final class Terms {
  /** Where a term came from. */
  enum Origin {
    REPORT,
    INPUT
  }

  /** One term; its weight from each origin is 0 if it does not occur there. */
  static final class Term {
    final String spelling;
    final boolean isPair;
    private double inReport;
    private double inInput;

    private Term(String spelling, boolean isPair) {
      this.spelling = spelling;
      this.isPair = isPair;
    }

    double weight(Origin origin) {
      return origin == Origin.REPORT ? inReport : inInput;
    }
  }

  private interface PartVisitor {
    void visit(int hash, int start, int end, boolean isPair);
  }

  private static final int STEM = 6;
  private static final int SHORTEST = 3;
  private static final int MOST = 1000;
  private static final int SLOTS = 1 << 13;
  private static final byte LOWER = 1;
  private static final byte UPPER = 2;
  private static final byte DIGIT = 3;
  private static final byte[] KINDS = new byte[256];

  static {
    Arrays.fill(KINDS, 'a', 'z' + 1, LOWER);
    Arrays.fill(KINDS, 'A', 'Z' + 1, UPPER);
    Arrays.fill(KINDS, '0', '9' + 1, DIGIT);
  }

  private final List<Term> terms = new ArrayList<>();

  /** An open hash table of each term's index, plus one. */
  private final short[] slots = new short[SLOTS];

  private final int[] hashes = new int[MOST];

  /** A term keeps the greatest weight that it is given. Add the weightiest texts first. */
  void add(String text, Origin origin, double weight) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    parts(
        bytes,
        0,
        bytes.length,
        (hash, start, end, isPair) -> {
          int slot = slot(hash);
          if (slots[slot] == 0 && terms.size() < MOST) {
            hashes[terms.size()] = hash;
            terms.add(new Term(new String(bytes, start, end - start, ISO_8859_1), isPair));
            slots[slot] = (short) terms.size();
          }
          if (slots[slot] != 0) {
            Term term = terms.get(slots[slot] - 1);
            term.inReport = Math.max(term.inReport, origin == Origin.REPORT ? weight : 0);
            term.inInput = Math.max(term.inInput, origin == Origin.INPUT ? weight : 0);
          }
        });
  }

  int size() {
    return terms.size();
  }

  Term get(int index) {
    return terms.get(index);
  }

  void find(String text, IntConsumer found) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    find(bytes, 0, bytes.length, found);
  }

  /** Reports the index of each term in the text, and returns how many parts the text has. */
  int find(byte[] text, int from, int to, IntConsumer found) {
    return parts(
        text,
        from,
        to,
        (hash, _, _, _) -> {
          int index = slots[slot(hash)] - 1;
          if (index >= 0) {
            found.accept(index);
          }
        });
  }

  private int slot(int hash) {
    int slot = (hash * 0x9E3779B1) >>> 19;
    while (slots[slot] != 0 && hashes[slots[slot] - 1] != hash) {
      slot = (slot + 1) % SLOTS;
    }
    return slot;
  }

  /** A part starts with a letter. It ends at punctuation, or where camel case starts another. */
  private static int parts(byte[] text, int from, int to, PartVisitor visitor) {
    int count = 0;
    int previous = 0;
    int previousStart = -1;
    for (int i = from; i < to; ) {
      byte kind = KINDS[text[i] & 0xFF];
      int start = i++;
      if (kind == 0) {
        previousStart = text[start] == '\n' ? -1 : previousStart;
        continue;
      }
      while (kind == UPPER && i < to && KINDS[text[i] & 0xFF] == UPPER) {
        if (i + 1 < to && KINDS[text[i + 1] & 0xFF] == LOWER) {
          break;
        }
        i++;
      }
      while (i < to && (KINDS[text[i] & 0xFF] & 1) != 0) {
        i++;
      }
      if (kind == DIGIT) {
        continue;
      }
      int end = (i - start > SHORTEST && text[i - 1] == 's') ? i - 1 : i;
      int hash = 0;
      for (int at = start; at < end && at < start + STEM; at++) {
        hash = hash * 131 + (text[at] | 0x20);
      }
      if (i - start >= SHORTEST) {
        visitor.visit(hash, start, i, false);
      }
      if (previousStart >= 0) {
        visitor.visit(previous * 0x2545F491 + hash + 1, previousStart, i, true);
      }
      previous = hash;
      previousStart = start;
      count++;
    }
    return count;
  }
}
