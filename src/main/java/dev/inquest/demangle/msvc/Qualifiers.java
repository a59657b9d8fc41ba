package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;

/** Sets of qualifiers, as bits. */
final class Qualifiers {
  static final int NONE = 0;
  static final int CONST = 1;
  static final int VOLATILE = 2;
  static final int RESTRICT = 4;
  static final int UNALIGNED = 8;

  private Qualifiers() {}

  /** A to D, or for a member Q to T. */
  static int read(MangledInput in) {
    int c = in.next();
    if ((c < 'A' || c > 'D') && !isOfMember(c)) {
      throw new Refusal();
    }
    return (c - 'A') & (CONST | VOLATILE);
  }

  static boolean isOfMember(int letter) {
    return letter >= 'Q' && letter <= 'T';
  }

  static int readOfPointer(MangledInput in) {
    in.take('E'); // __ptr64
    return (in.take('I') ? RESTRICT : NONE) | (in.take('F') ? UNALIGNED : NONE);
  }

  /** With a space before each. Where {@code __unaligned} goes depends on the type. */
  static String spell(int bits) {
    if (bits == NONE || bits == CONST) {
      return bits == NONE ? "" : " const";
    }
    return ((bits & CONST) == 0 ? "" : " const")
        + ((bits & VOLATILE) == 0 ? "" : " volatile")
        + ((bits & RESTRICT) == 0 ? "" : " __restrict");
  }
}
