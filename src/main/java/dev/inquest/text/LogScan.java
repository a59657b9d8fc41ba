package dev.inquest.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.Progress;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a prefilter's literals in gigabytes, in either letter case and on all processors.
 *
 * <p>Wherever seven bytes lie, they cover one aligned group of four. So the scan looks up only each
 * fourth position, in a table of the four groups that the rarest seven bytes of each literal can
 * present. A shorter literal is padded with every character in turn.
 */
final class LogScan {
  /** Hits are reported per block of this many bytes. */
  static final int BLOCK = 4 << 10;

  static final int SHORTEST = 5;
  private static final int COVERING = 7;

  /** Small enough to stay in a processor's cache between the copy and the scan. */
  private static final int CHUNK = 32 * BLOCK;

  private static final int OVERLAP = 64;
  private static final int HASH_BITS = 20;
  private static final int SAMPLES = 32;

  /** Makes ASCII letters small, and leaves the digits and most punctuation as they are. */
  private static final int FOLD = 0x20202020;

  /**
   * Where a pasted line may differ from the literal: colour codes or more spaces after a colon, and
   * other kinds of quote.
   */
  private static final Pattern FRAGILE = Pattern.compile("(?<=:) |['`\"]");

  private static final VarHandle PAIR =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle GROUP =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private record Candidate(int group, byte[] literal, int shift, @Nullable Candidate next) {}

  private final Document document;
  private final byte[] used = new byte[1 << HASH_BITS];
  private final @Nullable Candidate[] candidates = new Candidate[1 << HASH_BITS];

  LogScan(Collection<String> literals, Document document) {
    this.document = document;
    short[] counts = sample();
    for (String text : literals.stream().map(LogScan::sought).distinct().toList()) {
      byte[] literal = text.getBytes(UTF_8);
      int first = literal.length == SHORTEST ? -1 : rarestHead(literal, counts);
      for (int shift = first; shift < first + 4; shift++) {
        boolean padded = shift < 0 || shift + 4 > literal.length;
        for (int pad = ' ';
            pad < (padded ? 0x100 : ' ' + 1);
            pad += (pad + 1 & ' ') == 0 ? ' ' + 1 : 1) {
          int group = group(literal, shift, pad);
          used[hash(group)] = 1;
          candidates[hash(group)] = new Candidate(group, literal, shift, candidates[hash(group)]);
        }
      }
    }
  }

  /**
   * The longest piece of a literal between its {@link #FRAGILE} places, or all of it if that piece
   * is too short to be selective.
   */
  static String sought(String literal) {
    String piece =
        FRAGILE.splitAsStream(literal).max(Comparator.comparingInt(String::length)).orElse("");
    String sought = piece.length() > 2 * SHORTEST + 2 ? piece : literal;
    return sought.substring(0, Math.min(sought.length(), OVERLAP / 3));
  }

  private static int group(byte[] literal, int shift, int pad) {
    int group = FOLD;
    for (int at = 0; at < 4; at++) {
      int index = shift + at;
      group |= (index >= 0 && index < literal.length ? literal[index] & 0xff : pad) << (8 * at);
    }
    return group;
  }

  /** Counts the four-byte groups in samples from all over the document. */
  private short[] sample() {
    short[] counts = new short[1 << HASH_BITS];
    long step = Math.max(document.size() / SAMPLES, BLOCK);
    for (long start = 0; start + BLOCK <= document.size(); start += step) {
      byte[] piece = document.bytes().toArray(start, BLOCK);
      for (int at = 0; at < BLOCK; at += 4) {
        counts[hash((int) GROUP.get(piece, at) | FOLD)]++;
      }
    }
    return counts;
  }

  private static int rarestHead(byte[] literal, short[] counts) {
    int best = 0;
    int fewest = Integer.MAX_VALUE;
    for (int first = 0; first + COVERING <= literal.length; first++) {
      int count = 0;
      for (int shift = first; shift < first + 4; shift++) {
        count += Short.toUnsignedInt(counts[hash(group(literal, shift, 0))]);
      }
      best = count < fewest ? first : best;
      fewest = Math.min(count, fewest);
    }
    return best;
  }

  /** The blocks that hold a literal. */
  BitSet blocks(Progress progress) {
    var next = new AtomicLong();
    return IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .mapToObj(_ -> work(next, progress))
        .collect(BitSet::new, BitSet::or, BitSet::or);
  }

  private BitSet work(AtomicLong next, Progress progress) {
    var found = new BitSet();
    byte[] buffer = new byte[CHUNK + 2 * OVERLAP];
    for (long start; (start = next.getAndAdd(CHUNK)) < document.size(); ) {
      if (start % (128 * CHUNK) == 0) {
        progress.report("Searching " + document.name(), (double) start / document.size());
      }
      progress.checkCancelled();
      int before = start == 0 ? 0 : OVERLAP;
      int length = (int) Math.min(CHUNK + OVERLAP, document.size() - start);
      document.bytes().copyTo(start - before, buffer, OVERLAP - before, before + length);
      Arrays.fill(buffer, OVERLAP + length, buffer.length, (byte) 0);
      for (int block = 0; block < Math.min(length, CHUNK); block += BLOCK) {
        if (holdsLiteral(buffer, OVERLAP + block)) {
          found.set((int) ((start + block) / BLOCK));
        }
      }
    }
    return found;
  }

  private boolean holdsLiteral(byte[] buffer, int from) {
    byte[] table = used;
    for (int at = from; at < from + BLOCK; at += 16) {
      long low = (long) PAIR.get(buffer, at) | 0x2020202020202020L;
      long high = (long) PAIR.get(buffer, at + 8) | 0x2020202020202020L;
      int hits =
          table[hash((int) low)]
              | table[hash((int) (low >>> 32))]
              | table[hash((int) high)]
              | table[hash((int) (high >>> 32))];
      if (hits != 0 && isLiteralIn(buffer, at)) {
        return true;
      }
    }
    return false;
  }

  private boolean isLiteralIn(byte[] buffer, int from) {
    for (int at = from; at < from + 16; at += 4) {
      int group = (int) GROUP.get(buffer, at) | FOLD;
      for (Candidate c = used[hash(group)] == 0 ? null : candidates[hash(group)];
          c != null;
          c = c.next) {
        int matched = 0;
        while (c.group == group
            && matched < c.literal.length
            && (buffer[at - c.shift + matched] | ' ') == (c.literal[matched] | ' ')) {
          matched++;
        }
        if (matched == c.literal.length) {
          return true;
        }
      }
    }
    return false;
  }

  private static int hash(int group) {
    return (group * 0x9E3779B1) >>> (32 - HASH_BITS);
  }
}
