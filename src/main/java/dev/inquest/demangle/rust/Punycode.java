package dev.inquest.demangle.rust;

import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;

/** RFC 3492 as Rust uses it: an underscore is the delimiter, and there is no length limit of 63. */
final class Punycode {
  private static final int BASE = 36;
  private static final int TMIN = 1;
  private static final int TMAX = 26;
  private static final int SKEW = 38;
  private static final int DAMP = 700;
  private static final int INITIAL_BIAS = 72;
  private static final int INITIAL_N = 128;
  private static final int MAX_LENGTH = 4096;

  private Punycode() {}

  static String decode(String encoded) {
    if (encoded.length() > MAX_LENGTH) {
      throw new Refusal();
    }
    int at = encoded.lastIndexOf('_') + 1;
    List<Integer> points = new ArrayList<>();
    for (int i = 0; i < at - 1; i++) {
      points.add((int) encoded.charAt(i));
    }
    long point = INITIAL_N;
    long index = 0;
    int bias = INITIAL_BIAS;
    for (boolean first = true; at < encoded.length(); first = false) {
      long delta = 0;
      long weight = 1;
      for (int k = BASE; ; k += BASE) {
        if (at == encoded.length() || weight > Integer.MAX_VALUE) {
          throw new Refusal();
        }
        int digit = digit(encoded.charAt(at++));
        delta += digit * weight;
        int threshold = Math.clamp(k - (long) bias, TMIN, TMAX);
        if (digit < threshold) {
          break;
        }
        weight *= BASE - threshold;
      }
      int count = points.size() + 1;
      bias = adapt(delta / (first ? DAMP : 2), count);
      point += (index + delta) / count;
      index = (index + delta) % count;
      if (!RustConstants.isScalar(point)) {
        throw new Refusal();
      }
      points.add((int) index++, (int) point);
    }
    var text = new StringBuilder();
    points.forEach(text::appendCodePoint);
    return text.toString();
  }

  private static int digit(char c) {
    if (c >= 'a' && c <= 'z') {
      return c - 'a';
    }
    if (c >= '0' && c <= '9') {
      return c - '0' + 26;
    }
    throw new Refusal();
  }

  private static int adapt(long damped, int count) {
    long delta = damped + damped / count;
    int k = 0;
    for (; delta > (BASE - TMIN) * TMAX / 2; k += BASE) {
      delta /= BASE - TMIN;
    }
    return k + (int) (BASE * delta / (delta + SKEW));
  }
}
