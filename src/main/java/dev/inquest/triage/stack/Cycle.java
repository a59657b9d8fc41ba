package dev.inquest.triage.stack;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Frames from {@code start} on that repeat every {@code period} frames, {@code turns} times. */
public record Cycle(int start, int period, int turns) {
  private static final int LONGEST_PERIOD = 256;

  /** A function can appear several times in one turn, so a few periods are tried from each. */
  private static final int PERIODS_TRIED = 8;

  private static final int FEWEST_TURNS = 3;
  private static final int FEWEST_FRAMES = 8;

  public int end() {
    return start + period * turns;
  }

  /** The cycles at and after {@code from}, in order and not overlapping. */
  static List<Cycle> find(List<FrameInfo> infos, int from) {
    int[] next = nextAlike(infos);
    var cycles = new ArrayList<Cycle>();
    for (int at = from; at < infos.size(); ) {
      Cycle best = new Cycle(at, 1, 1);
      int again = next[at];
      for (int i = 0; i < PERIODS_TRIED && again > 0 && again - at <= LONGEST_PERIOD; i++) {
        Cycle found = measure(infos, at, again - at);
        best = found.turns >= FEWEST_TURNS && found.end() > best.end() ? found : best;
        again = next[again];
      }
      boolean kept = best.end() - at >= FEWEST_FRAMES;
      if (kept) {
        cycles.add(best);
      }
      at = kept ? best.end() : at + 1;
    }
    return cycles;
  }

  private static Cycle measure(List<FrameInfo> infos, int start, int period) {
    int end = start + period;
    while (end < infos.size()
        && infos.get(end).identity().equals(infos.get(end - period).identity())) {
      end++;
    }
    return new Cycle(start, period, (end - start) / period);
  }

  /** For each frame, the next one of the same function, or 0. */
  private static int[] nextAlike(List<FrameInfo> infos) {
    int[] next = new int[infos.size()];
    var seen = new HashMap<String, Integer>();
    for (int i = infos.size() - 1; i >= 0; i--) {
      FrameInfo info = infos.get(i);
      // Two frames with neither name nor address are not known to be the same.
      if (!info.identity().startsWith("(unknown)") && info.kind() != FrameKind.SCANNED) {
        Integer later = seen.put(info.identity(), i);
        next[i] = later == null ? 0 : later;
      }
    }
    return next;
  }
}
