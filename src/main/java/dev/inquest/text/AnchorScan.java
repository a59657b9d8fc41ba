package dev.inquest.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.Progress;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds any of many literals in gigabytes, on all processors.
 *
 * <p>Wherever seven bytes lie, they cover one aligned group of four. So the scan looks up only each
 * fourth position, in a table of the four groups that the head of each literal can present.
 */
final class AnchorScan {
  /** The grain of the answer, in bytes. */
  static final int BLOCK = 4 << 10;

  static final int SHORTEST = 7;

  /** Small enough to stay in a processor's cache between the copy and the scan. */
  private static final int CHUNK = 32 * BLOCK;

  private static final int OVERLAP = 64;
  private static final int HASH_BITS = 15;
  private static final VarHandle GROUP =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private record Candidate(int group, byte[] literal, int shift, @Nullable Candidate next) {}

  private final boolean[] used = new boolean[1 << HASH_BITS];
  private final @Nullable Candidate[] candidates = new Candidate[1 << HASH_BITS];

  AnchorScan(List<String> anchors) {
    for (String anchor : anchors) {
      byte[] literal = anchor.getBytes(UTF_8);
      for (int shift = 0; shift < 4; shift++) {
        int group = (int) GROUP.get(literal, shift);
        used[hash(group)] = true;
        candidates[hash(group)] = new Candidate(group, literal, shift, candidates[hash(group)]);
      }
    }
  }

  /** The blocks that hold an anchor. */
  BitSet blocks(Document document, Progress progress) {
    var next = new AtomicLong();
    return IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .mapToObj(_ -> work(document, next, progress))
        .collect(BitSet::new, BitSet::or, BitSet::or);
  }

  private BitSet work(Document document, AtomicLong next, Progress progress) {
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
        if (holdsAnchor(buffer, OVERLAP + block)) {
          found.set((int) ((start + block) / BLOCK));
        }
      }
    }
    return found;
  }

  private boolean holdsAnchor(byte[] buffer, int from) {
    for (int at = from; at < from + BLOCK; at += 4) {
      int group = (int) GROUP.get(buffer, at);
      if (used[hash(group)] && isAnchor(buffer, at, group)) {
        return true;
      }
    }
    return false;
  }

  private boolean isAnchor(byte[] buffer, int at, int group) {
    for (Candidate c = candidates[hash(group)]; c != null; c = c.next) {
      int start = at - c.shift;
      int matched = 0;
      while (c.group == group
          && matched < c.literal.length
          && buffer[start + matched] == c.literal[matched]) {
        matched++;
      }
      if (matched == c.literal.length) {
        return true;
      }
    }
    return false;
  }

  private static int hash(int group) {
    return (group * 0x9E3779B1) >>> (32 - HASH_BITS);
  }
}
