package dev.inquest.dump.cause;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.demangle.Demangler;
import dev.inquest.dump.snapshot.DumpedThread;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The exception that a thread is handling, in 64-bit libstdc++ and libc++abi. The Itanium C++ ABI
 * (sections 2.2.1 and 2.9.5) puts a header before the thrown object, which ends in an {@code
 * _Unwind_Exception}. That starts with a known exception class, so a pointer to one can be
 * recognised without symbols. {@code std::terminate} counts as a handler.
 */
public final class ItaniumException {
  private static final long GNU_CLASS = 0x474e5543_432b2b00L;
  private static final long LLVM_CLASS = 0x434c4e47_432b2b00L;

  /** The class's last byte marks a header that stands for another's object, after a rethrow. */
  private static final long DEPENDENT = 1;

  // Offsets from the _Unwind_Exception.
  private static final int OBJECT = 32;
  private static final int HANDLER_COUNT = -40;
  private static final int NEXT = -48;
  private static final int TYPE = -80;
  private static final int LLVM_PRIMARY = -88;
  private static final int LLVM_HEADER = -96;
  private static final int GNU_REFERENCES = -96;

  /** The C++ runtime points to the header's start, the _Unwind_Exception or the object. */
  private static final int[] TO_UNWIND_EXCEPTION = {0, -TYPE, -LLVM_HEADER, -OBJECT};

  private static final int SEARCHED = 32 << 10;
  private static final int MOST_BASES = 64;
  private static final int MOST_REFERENCES = 4096;

  // Offsets in std::type_info and its subclasses for one base and for several.
  private static final int TYPE_NAME = 8;
  private static final int SINGLE_BASE = 16;
  private static final int BASE_COUNT = 20;
  private static final int BASES = 24;
  private static final int BASE_SIZE = 16;

  /** In the vtable, after the two destructors. */
  private static final int WHAT_SLOT = 16;

  private final AddressSpace space;

  private ItaniumException(AddressSpace space) {
    this.space = space;
  }

  public static @Nullable Thrown find(
      AddressSpace space, DumpedThread thread, Registers registers) {
    if (registers.arch().wordSize != 8) {
      return null;
    }
    var search = new ItaniumException(space);
    var handled = new LinkedHashSet<Long>();
    registers.named().values().forEach(word -> search.consider(word, handled));
    Memory memory = space.snapshot().memory();
    for (long start : new long[] {registers.sp() & -8, thread.threadPointer() - SEARCHED}) {
      for (long at = start; at < start + SEARCHED; at += 8) {
        if (memory.has(at, 8)) {
          search.consider(memory.read(at, 8), handled);
        }
      }
    }
    try {
      // One that was thrown from a catch block points to the one that the block had caught.
      for (long header : List.copyOf(handled)) {
        long outer = space.word(header + NEXT);
        handled.removeAll(List.of(outer - TYPE, outer - LLVM_HEADER));
      }
      return handled.isEmpty() ? null : search.read(handled.getFirst());
    } catch (MalformedData _) {
      return null;
    }
  }

  private void consider(long pointer, Set<Long> handled) {
    for (int i = 0; pointer % 16 == 0 && pointer > 0xffff && i < TO_UNWIND_EXCEPTION.length; i++) {
      long header = pointer + TO_UNWIND_EXCEPTION[i];
      Bytes held = space.snapshot().memory().from(header + HANDLER_COUNT);
      long vendor = held.size() >= 8 - HANDLER_COUNT ? held.u64(-HANDLER_COUNT) & ~DEPENDENT : 0;
      if ((vendor == GNU_CLASS || vendor == LLVM_CLASS) && held.i32(0) != 0 && !isFreed(header)) {
        handled.add(header);
      }
    }
  }

  /** libstdc++ frees an exception without clearing its count of handlers, but counts references. */
  private boolean isFreed(long header) {
    Bytes references = space.snapshot().memory().from(header + GNU_REFERENCES);
    return space.word(header) == GNU_CLASS
        && (references.size() < 8 || references.u64(0) <= 0 || references.u64(0) > MOST_REFERENCES);
  }

  private Thrown read(long header) {
    long vendor = space.word(header);
    boolean gnu = (vendor & ~DEPENDENT) == GNU_CLASS;
    long object =
        (vendor & DEPENDENT) == 0
            ? header + OBJECT
            : space.word(header + (gnu ? TYPE : LLVM_PRIMARY));
    long type = space.word(object - OBJECT + TYPE);
    String symbol = "_ZTS" + name(type);
    String spelled = Strings.CS.removeStart(Demangler.full(symbol), "typeinfo name for ");
    return new Thrown(spelled, text(type, object), gnu ? Thrown.Library.GNU : Thrown.Library.LLVM);
  }

  /** GCC marks a type that is local to its file with a star; Apple sets the pointer's top bit. */
  private String name(long type) {
    return Strings.CS.removeStart(
        space.text(space.word(type + TYPE_NAME) & Long.MAX_VALUE, Thrown.LONGEST_TEXT), "*");
  }

  private @Nullable String text(long type, long object) {
    var bases = new HashMap<String, Long>();
    try {
      if (name(type).equals("PKc") || name(type).startsWith("NSt7__cxx1112basic_stringIc")) {
        return space.text(space.word(object), Thrown.LONGEST_TEXT);
      }
      addBases(type, object, bases);
      Long exception = bases.get("St9exception");
      return exception == null
          ? null
          : space.text(
              Getter.call(space, space.word(space.word(exception) + WHAT_SLOT), exception),
              Thrown.LONGEST_TEXT);
    } catch (MalformedData _) {
      return standardText(bases.getOrDefault("St13runtime_error", bases.get("St11logic_error")));
    }
  }

  /**
   * Both libraries keep the text of these two classes behind the pointer that follows the vtable
   * pointer.
   */
  private @Nullable String standardText(@Nullable Long error) {
    try {
      return error == null ? null : space.text(space.word(error + 8), Thrown.LONGEST_TEXT);
    } catch (MalformedData _) {
      return null;
    }
  }

  /** Where each class lies in the object, by its mangled name. */
  private void addBases(long type, long object, Map<String, Long> bases) {
    if (bases.size() > MOST_BASES || bases.putIfAbsent(name(type), object) != null) {
      return;
    }
    String kind = name(space.word(space.word(type) - 8));
    if (kind.contains("__si_class_type_info")) {
      addBases(space.word(type + SINGLE_BASE), object, bases);
    } else if (kind.contains("__vmi_class_type_info")) {
      for (long i = 0; i < Math.min(space.bytesAt(type).u32(BASE_COUNT), MOST_BASES); i++) {
        long base = type + BASES + BASE_SIZE * i;
        long offsetAndFlags = space.word(base + Long.BYTES);
        long offset = offsetAndFlags >> 8;
        boolean virtual = (offsetAndFlags & 1) != 0;
        addBases(
            space.word(base),
            object + (virtual ? space.word(space.word(object) + offset) : offset),
            bases);
      }
    }
  }
}
