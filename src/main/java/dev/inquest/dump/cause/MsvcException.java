package dev.inquest.dump.cause;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.demangle.Demangler;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * A C++ exception of Microsoft's ABI. It is a Windows exception whose parameters are a known
 * number, the object, its {@code ThrowInfo} and, in 64-bit code, the base that the tables' offsets
 * count from. The tables, which list each type that can catch it, are constants of the module that
 * threw.
 */
public final class MsvcException {
  private static final int CODE = 0xe06d7363;
  private static final long FIRST_MAGIC = 0x19930520;
  private static final long LAST_MAGIC = 0x19930522;
  private static final int SEARCHED = 64 << 10;
  private static final int MOST_TYPES = 64;

  // Offsets in ThrowInfo and in CatchableType.
  private static final int CATCHABLE_TYPES = 12;
  private static final int TYPE_DESCRIPTOR = 4;
  private static final int MEMBER_DISPLACEMENT = 8;
  private static final int VBTABLE_DISPLACEMENT = 12;
  private static final int VBTABLE_INDEX = 16;

  private MsvcException() {}

  /** From the parameters of its record. */
  public static @Nullable Thrown read(AddressSpace space, List<Long> parameters) {
    if (parameters.size() < 3
        || parameters.getFirst() < FIRST_MAGIC
        || parameters.getFirst() > LAST_MAGIC) {
      return null;
    }
    Arch arch = space.snapshot().arch();
    long object = arch.wrap(parameters.get(1));
    long base = parameters.size() > 3 && arch.wordSize == 8 ? parameters.get(3) : 0;
    try {
      Bytes types =
          space.bytesAt(base + space.bytesAt(arch.wrap(parameters.get(2))).u32(CATCHABLE_TYPES));
      String thrown = null;
      String text = null;
      for (int i = 0; i < Math.min(types.u32(0), MOST_TYPES); i++) {
        Bytes catchable = space.bytesAt(base + types.u32(4 + 4L * i));
        String name =
            space.text(
                base + catchable.u32(TYPE_DESCRIPTOR) + 2L * arch.wordSize, Thrown.LONGEST_TEXT);
        thrown = thrown == null ? name : thrown;
        if (name.equals(".?AVexception@std@@")) {
          text = what(space, object, catchable);
        } else if (name.equals(".PEAD") || name.equals(".PAD")) {
          text = textBehind(space, object);
        }
      }
      return thrown == null ? null : new Thrown(spelled(thrown), text, Thrown.Library.MICROSOFT);
    } catch (MalformedData _) {
      return null;
    }
  }

  /** When {@code terminate} has ended the process, the exception's record is still on the stack. */
  public static @Nullable Thrown find(AddressSpace space, Registers registers) {
    int size = registers.arch().wordSize;
    Bytes stack = space.snapshot().memory().from(registers.sp() & -size);
    // The code and flags, two pointers, and the count of parameters padded to a word.
    int toParameters = 8 + 3 * size;
    for (long at = 0; at < SEARCHED && stack.has(at, toParameters + 4L * size); at += size) {
      if (stack.i32(at) == CODE) {
        long first = (registers.sp() & -size) + at + toParameters;
        Thrown thrown =
            read(
                space,
                Stream.of(0, 1, 2, 3).map(i -> space.word(first + (long) i * size)).toList());
        if (thrown != null) {
          return thrown;
        }
      }
    }
    return null;
  }

  private static @Nullable String what(AddressSpace space, long object, Bytes catchable) {
    int size = space.snapshot().arch().wordSize;
    long exception = object + catchable.i32(MEMBER_DISPLACEMENT);
    try {
      int toBaseTable = catchable.i32(VBTABLE_DISPLACEMENT);
      if (toBaseTable >= 0) {
        exception +=
            toBaseTable
                + space
                    .bytesAt(space.word(object + toBaseTable) + catchable.i32(VBTABLE_INDEX))
                    .i32(0);
      }
      long method = space.word(space.word(exception) + size);
      return space.text(Getter.call(space, method, exception), Thrown.LONGEST_TEXT);
    } catch (MalformedData _) {
      // Unless a class has a what() of its own, the text is behind the pointer after the vtable
      // pointer.
      return textBehind(space, exception + size);
    }
  }

  /** A small minidump holds no heap. */
  private static @Nullable String textBehind(AddressSpace space, long pointer) {
    try {
      return space.text(space.word(pointer), Thrown.LONGEST_TEXT);
    } catch (MalformedData _) {
      return null;
    }
  }

  private static String spelled(String name) {
    String symbol = "??_R0" + Strings.CS.removeStart(name, ".") + "@8";
    return Demangler.full(symbol)
        .replaceAll("^(?:class|struct|union) | ?`RTTI Type Descriptor'", "");
  }
}
