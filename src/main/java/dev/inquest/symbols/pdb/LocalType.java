package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.ArrayList;
import java.util.List;

/** A variable's type, as {@link Local} gives it. The layouts are those of Microsoft's cvinfo.h. */
record LocalType(String name, List<String> wrappers) {
  private static final int LF_MODIFIER = 0x1001;
  private static final int LF_POINTER = 0x1002;
  private static final int LF_ARRAY = 0x1503;

  // Offsets in those records.
  private static final int INNER_TYPE = 2;
  private static final int POINTER_ATTRIBUTES = 6;
  private static final int ARRAY_SIZE = 10;

  /** Zero for a plain pointer. */
  private static final int POINTER_MODE = 0b111 << 5;

  /** A lower index is a built-in type: its kind in the low byte, and a pointer mode above it. */
  private static final int FIRST_RECORD = 0x1000;

  private static final int BUILT_IN_KIND = 0xff;
  private static final int MOST_WRAPPERS = 32;

  static LocalType read(TypeRecords types, long index) {
    var wrappers = new ArrayList<String>();
    long type = index;
    for (int i = 0; i < MOST_WRAPPERS && type >= FIRST_RECORD; i++) {
      Bytes record = types.get(type);
      switch (record.u16(0)) {
        case LF_MODIFIER -> {}
        case LF_POINTER ->
            wrappers.addFirst((record.u32(POINTER_ATTRIBUTES) & POINTER_MODE) == 0 ? "*" : "&");
        case LF_ARRAY ->
            wrappers.addFirst(Long.toString(InlineeNames.number(new Cursor(record, ARRAY_SIZE))));
        default -> {
          return new LocalType(InlineeNames.typeName(record), wrappers);
        }
      }
      type = record.u32(INNER_TYPE);
    }
    if (type > BUILT_IN_KIND) {
      wrappers.addFirst("*");
    }
    return new LocalType(builtIn((int) type & BUILT_IN_KIND), wrappers);
  }

  /** Windows's long has 32 bits and is spelled int, since the debugger's long may have 64. */
  private static String builtIn(int kind) {
    return switch (kind) {
      case 0x03 -> "void";
      case 0x10, 0x68, 0x70 -> "char"; // T_CHAR, T_INT1, T_RCHAR
      case 0x20, 0x69, 0x7c -> "unsigned char"; // T_UCHAR, T_UINT1, T_CHAR8
      case 0x11, 0x72 -> "short"; // T_SHORT, T_INT2
      case 0x21, 0x73 -> "unsigned short"; // T_USHORT, T_UINT2
      case 0x08, 0x12, 0x74 -> "int"; // T_HRESULT, T_LONG, T_INT4
      case 0x22, 0x75 -> "unsigned int"; // T_ULONG, T_UINT4
      case 0x13, 0x76 -> "long long"; // T_QUAD, T_INT8
      case 0x23, 0x77 -> "unsigned long long"; // T_UQUAD, T_UINT8
      case 0x30 -> "bool";
      case 0x40 -> "float";
      case 0x41 -> "double";
      case 0x71, 0x7a -> "char16_t"; // T_WCHAR, T_CHAR16
      case 0x7b -> "char32_t";
      default -> "";
    };
  }
}
