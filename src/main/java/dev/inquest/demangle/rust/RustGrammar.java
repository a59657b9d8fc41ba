package dev.inquest.demangle.rust;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.ManglingGrammar;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.mangling.WorkLimit;

/**
 * Rust's v0 symbols ({@code _R...}), as "v0 Symbol Format" in the rustc book defines them. They are
 * printed while they are read, with no tree.
 */
public final class RustGrammar implements ManglingGrammar {
  /** By the letter that stands for them. */
  private static final String[] BASIC_TYPES = {
    "i8", "bool", "char", "f64", "str", "f32", "", "u8", "isize", "usize", "", "i32", "u32", "i128",
    "u128", "_", "", "", "i16", "u16", "()", "...", "", "i64", "u64", "!"
  };

  /** A table, since a hash's random digits defeat branch prediction. */
  private static final byte[] DIGITS = digits();

  private static final int REMEMBERED = 2048;

  private final MangledInput in;
  private final Output out;
  private final WorkLimit budget;
  private final RustConstants constants;

  /** Where back-references count from. */
  private int origin;

  private long boundLifetimes;

  /** Within a path that is read but not shown. */
  private boolean hidden;

  /**
   * For each offset at which a path starts, where its spelling starts and ends in the output. Most
   * of a long name is back-references, and this makes each a copy.
   */
  private final long[] spelled = new long[REMEMBERED];

  /** The number of the name that each entry is from, so that the table is never cleared. */
  private final long[] spelledIn = new long[REMEMBERED];

  private long nameNumber;

  /** Counts lifetimes and turbofishes printed. A path with either cannot be copied elsewhere. */
  private int contextual;

  public RustGrammar(MangledInput in, Output out, WorkLimit budget) {
    this.in = in;
    this.out = out;
    this.budget = budget;
    constants = new RustConstants(this, in, out, budget);
  }

  @Override
  public void demangle() {
    in.skip(2);
    origin = in.at;
    boundLifetimes = 0;
    hidden = false;
    nameNumber++;
    path(false);
    if (in.peek() >= 'A' && in.peek() <= 'Z') {
      hiddenPath(); // The crate that instantiated it.
    }
  }

  void path(boolean inType) {
    budget.enter();
    int offset = in.at - origin;
    int start = out.size();
    int contextBefore = contextual;
    int tag = in.next();
    switch (tag) {
      case 'C' -> {
        optionalNumber('s');
        identifier();
      }
      case 'N' -> nested(inType);
      case 'M', 'X', 'Y' -> implementation(tag);
      case 'I' -> {
        openGenerics(inType);
        out.add('>');
      }
      case 'B' -> backReference(inType, false);
      default -> throw new Refusal();
    }
    if (!hidden && contextual == contextBefore && offset < REMEMBERED) {
      spelled[offset] = (long) start << 32 | out.size();
      spelledIn[offset] = nameNumber;
    }
    budget.leave();
  }

  private void backReference(boolean inType, boolean anyType) {
    int resume = jumpBack();
    int offset = in.at - origin;
    if (hidden) {
      in.at = resume;
      return;
    }
    if (inType && offset < REMEMBERED && spelledIn[offset] == nameNumber) {
      out.repeat((int) (spelled[offset] >> 32), (int) spelled[offset]);
    } else if (anyType) {
      type();
    } else {
      path(inType);
    }
    in.at = resume;
  }

  /** Moves to what a back-reference names, and returns where to go on afterwards. */
  int jumpBack() {
    int own = in.at - 1 - origin;
    long target = number();
    if (target < 0 || target >= own) {
      throw new Refusal();
    }
    int resume = in.at;
    in.at = origin + (int) target;
    return resume;
  }

  private void hiddenPath() {
    int start = out.size();
    boolean outer = hidden;
    hidden = true;
    path(true);
    hidden = outer;
    out.truncate(start);
  }

  private void nested(boolean inType) {
    int namespace = in.next();
    path(inType);
    long index = optionalNumber('s');
    boolean named = in.peek() != '0';
    if (namespace >= 'a' && namespace <= 'z') {
      if (named) {
        out.add(':').add(':');
      }
      identifier();
    } else if (namespace >= 'A' && namespace <= 'Z') {
      out.add("::{");
      switch (namespace) {
        case 'C' -> out.add("closure");
        case 'S' -> out.add("shim");
        default -> out.add((char) namespace);
      }
      out.add(named ? ":" : "");
      identifier();
      out.add('#').add(Long.toUnsignedString(index)).add('}');
    } else {
      throw new Refusal();
    }
  }

  private void implementation(int tag) {
    if (tag != 'Y') {
      optionalNumber('s');
      hiddenPath();
    }
    out.add('<');
    type();
    if (tag != 'M') {
      out.add(" as ");
      path(true);
    }
    out.add('>');
  }

  private void openGenerics(boolean inType) {
    path(inType);
    if (!inType) {
      out.add("::");
      contextual++;
    }
    out.add('<');
    for (boolean first = true; !in.take('E'); first = false) {
      if (!first) {
        out.add(',').add(' ');
      }
      if (in.take('L')) {
        lifetime(number());
      } else if (in.take('K')) {
        constants.argument();
      } else {
        type();
      }
    }
  }

  private void type() {
    int tag = in.peek();
    if (tag == 'N' || tag == 'I') {
      path(true);
    } else if (tag >= 'a' && tag <= 'z' && !BASIC_TYPES[tag - 'a'].isEmpty()) {
      out.add(BASIC_TYPES[in.next() - 'a']);
    } else {
      budget.enter();
      compoundType();
      budget.leave();
    }
  }

  private void compoundType() {
    int tag = in.next();
    switch (tag) {
      case 'B' -> backReference(true, true);
      case 'A', 'S' -> {
        out.add('[');
        type();
        if (tag == 'A') {
          out.add("; ");
          constants.value();
        }
        out.add(']');
      }
      case 'T' -> out.add(types() == 1 ? ",)" : ")");
      case 'R', 'Q' -> {
        out.add('&');
        long lifetime = in.take('L') ? number() : 0;
        if (lifetime != 0) {
          lifetime(lifetime);
          out.add(' ');
        }
        out.add(tag == 'Q' ? "mut " : "");
        type();
      }
      case 'P', 'O' -> {
        out.add(tag == 'P' ? "*const " : "*mut ");
        type();
      }
      case 'F' -> function();
      case 'D' -> traitObject();
      case 'W' -> {
        type();
        out.add(" is ");
        constants.pattern();
      }
      default -> {
        in.at--;
        path(true);
      }
    }
  }

  /** Opens a parenthesis, lists types in it, and returns how many. */
  private int types() {
    out.add('(');
    int count = 0;
    while (!in.take('E')) {
      out.add(count++ > 0 ? ", " : "");
      type();
    }
    return count;
  }

  private void function() {
    long outer = bind();
    out.add(in.take('U') ? "unsafe " : "");
    if (in.take('K')) {
      String abi = in.take('C') ? "C" : in.since(identifierBytes()).replace('_', '-');
      out.add("extern \"").add(abi).add("\" ");
    }
    out.add("fn");
    types();
    out.add(')');
    if (!in.take('u')) {
      out.add(" -> ");
      type();
    }
    boundLifetimes = outer;
  }

  private void traitObject() {
    out.add("dyn ");
    long outer = bind();
    for (String separator = ""; !in.take('E'); separator = " + ") {
      out.add(separator);
      boolean open = openTrait();
      for (; in.take('p'); open = true) {
        out.add(open ? ", " : "<");
        identifier();
        out.add(" = ");
        if (in.take('K')) {
          constants.argument();
        } else {
          type();
        }
      }
      out.add(open ? ">" : "");
    }
    boundLifetimes = outer;
    in.expect('L');
    long lifetime = number();
    if (lifetime != 0) {
      out.add(" + ");
      lifetime(lifetime);
    }
  }

  /** Returns whether the trait's argument list is left open, for its associated types. */
  private boolean openTrait() {
    budget.enter();
    boolean open = false;
    if (in.take('B')) {
      int resume = jumpBack();
      open = !hidden && openTrait();
      in.at = resume;
    } else if (in.take('I')) {
      openGenerics(true);
      open = true;
    } else {
      path(true);
    }
    budget.leave();
    return open;
  }

  /** Reads a {@code for<'a>}, and returns how many lifetimes were bound outside it. */
  private long bind() {
    long outer = boundLifetimes;
    long count = optionalNumber('G');
    if (count < 0 || count > in.end - origin) {
      throw new Refusal();
    }
    for (int i = 0; i < count; i++) {
      out.add(i == 0 ? "for<" : ", ");
      boundLifetimes++;
      lifetime(1);
    }
    out.add(count > 0 ? "> " : "");
    return outer;
  }

  private void lifetime(long index) {
    if (index == 0) {
      out.add("'_");
      return;
    }
    if (index < 0 || index > boundLifetimes) {
      throw new Refusal();
    }
    contextual++;
    long depth = boundLifetimes - index;
    out.add('\'').add((char) ('a' + Math.min(depth, 25)));
    out.add(depth > 25 ? Long.toString(depth - 25) : "");
  }

  void identifier() {
    if (in.take('u')) {
      out.addUnicode(Punycode.decode(in.since(identifierBytes())));
    } else {
      int start = identifierBytes();
      out.add(in.bytes, start, hidden ? start : in.at);
    }
  }

  private int identifierBytes() {
    int length = in.take('0') ? 0 : in.decimal();
    in.take('_');
    return in.skip(length);
  }

  long optionalNumber(char tag) {
    return in.take(tag) ? number() + 1 : 0;
  }

  /** In base 62, and unsigned. */
  private long number() {
    byte[] bytes = in.bytes;
    int at = in.at;
    long value = 0;
    for (; at < in.end && bytes[at] != '_'; at++) {
      int digit = DIGITS[bytes[at] & 0xff];
      if (digit < 0) {
        throw new Refusal();
      }
      value = value * 62 + digit;
    }
    boolean none = at == in.at;
    in.skip(at + 1 - in.at);
    return none ? 0 : value + 1;
  }

  private static byte[] digits() {
    var digits = new byte[256];
    for (int c = 0; c < digits.length; c++) {
      digits[c] =
          (byte) "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".indexOf(c);
    }
    return digits;
  }
}
