package dev.inquest.dump.cause;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Assertion;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import dev.inquest.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * The message of the panic that a thread is in. The frame that ran the panic hook still holds what
 * it gave the hook: the payload as a {@code &dyn Any}, next to a pointer to the {@code Location}.
 * The order of their fields changes between releases, so they are recognised by their layout, and a
 * stripped program needs no symbols.
 */
public final class PanicPayload {
  private static final int SEARCHED = 8 << 10;
  private static final int LONGEST_MESSAGE = 64 << 10;
  private static final int LONGEST_PATH = 4096;
  private static final int STR_SIZE = 16;
  private static final int STRING_SIZE = 24;

  // Offsets in the vtable of a dyn type, and in a Location after its file name.
  private static final int VTABLE_SIZE = 8;
  private static final int VTABLE_ALIGNMENT = 16;
  private static final int LINE = 16;
  private static final int COLUMN = 20;

  private PanicPayload() {}

  public static @Nullable Assertion find(AddressSpace space, Registers registers) {
    long sp = registers.sp() & -8;
    Bytes stack = space.snapshot().memory().from(sp);
    for (long at = 16;
        registers.arch().wordSize == 8 && at < SEARCHED && stack.has(at, 32);
        at += 8) {
      long payload = stack.u64(at);
      long table = stack.u64(at + 8);
      if (payload > sp + at && payload - sp < SEARCHED + 4096 && space.moduleAt(table) != null) {
        String text = text(space, payload, table);
        for (int near : new int[] {-8, 16, 24, -16}) {
          Bytes place =
              text == null || space.moduleAt(stack.u64(at + near)) == null
                  ? Bytes.EMPTY
                  : space.bytesAt(stack.u64(at + near));
          if (text != null && isLocation(space, place)) {
            String file = utf8(space, place.u64(0), place.u64(8));
            return new Assertion(
                text, file == null ? null : new Location(file, place.i32(LINE), place.i32(COLUMN)));
          }
        }
      }
    }
    return null;
  }

  /** The payload is a {@code &str} or a {@code String}; its size tells which. */
  private static @Nullable String text(AddressSpace space, long payload, long table) {
    Bytes entries = space.bytesAt(table);
    Bytes fields = space.bytesAt(payload);
    if (!entries.has(VTABLE_ALIGNMENT, Long.BYTES)
        || entries.u64(VTABLE_ALIGNMENT) != Long.BYTES
        || fields.size() < STRING_SIZE) {
      return null;
    } else if (entries.u64(VTABLE_SIZE) == STR_SIZE) {
      return utf8(space, fields.u64(0), fields.u64(8));
    }
    // The length is last, after the pointer and the capacity in either order.
    long pointer = Math.max(fields.u64(0), fields.u64(8));
    long capacity = Math.min(fields.u64(0), fields.u64(8));
    return entries.u64(VTABLE_SIZE) == STRING_SIZE && fields.u64(16) <= capacity
        ? utf8(space, pointer, fields.u64(16))
        : null;
  }

  private static boolean isLocation(AddressSpace space, Bytes place) {
    return place.has(COLUMN, Integer.BYTES)
        && space.moduleAt(place.u64(0)) != null
        && place.u64(8) > 0
        && place.u64(8) < LONGEST_PATH
        && place.i32(LINE) > 0
        && place.i32(COLUMN) > 0;
  }

  private static @Nullable String utf8(AddressSpace space, long address, long length) {
    Bytes bytes = space.bytesAt(address);
    String text =
        length > 0 && bytes.size() >= length
            ? bytes.utf8(0, (int) Math.min(length, LONGEST_MESSAGE))
            : null;
    return text == null || text.indexOf(0) >= 0 ? null : text;
  }
}
