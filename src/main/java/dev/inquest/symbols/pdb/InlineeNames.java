package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The qualified names of inlined functions, which are kept with the types. */
final class InlineeNames {
  // The LF_ kinds of type record, from cvinfo.h.
  private static final int CLASS = 0x1504;
  private static final int STRUCT = 0x1505;
  private static final int UNION = 0x1506;
  private static final int ENUM = 0x1507;
  private static final int INTERFACE = 0x1519;
  private static final int FUNCTION_ID = 0x1601;
  private static final int METHOD_ID = 0x1602;
  private static final int WIDE_CLASS = 0x1608;
  private static final int WIDE_STRUCT = 0x1609;

  // The tags of numbers that do not fit in 15 bits.
  private static final int LF_CHAR = 0x8000;
  private static final int LF_SHORT = 0x8001;
  private static final int LF_USHORT = 0x8002;
  private static final int LF_LONG = 0x8003;
  private static final int LF_ULONG = 0x8004;
  private static final int LF_QUADWORD = 0x8009;
  private static final int LF_UQUADWORD = 0x800a;

  // Offsets in a function's id record, and in the string record that names its namespace.
  private static final int PARENT = 2;
  private static final int NAME = 10;
  private static final int STRING = 6;

  // Offsets of the size, which the name follows, and of an enum's name.
  private static final int CLASS_SIZE = 18;
  private static final int UNION_SIZE = 10;
  private static final int ENUM_NAME = 14;

  private final TypeRecords types;
  private final TypeRecords ids;
  private final Map<Long, String> names = new ConcurrentHashMap<>();

  InlineeNames(Msf msf) {
    types = new TypeRecords(msf, TypeRecords.TYPE_STREAM);
    ids = new TypeRecords(msf, TypeRecords.ID_STREAM);
  }

  String get(long id) {
    return names.computeIfAbsent(id, this::read);
  }

  private String read(long id) {
    Bytes function = ids.get(id);
    long parent = function.u32(PARENT);
    String scope =
        switch (parent == 0 ? 0 : function.u16(0)) {
          case FUNCTION_ID -> ids.get(parent).cString(STRING);
          case METHOD_ID -> typeName(types.get(parent));
          default -> "";
        };
    return scope.isEmpty() ? function.cString(NAME) : scope + "::" + function.cString(NAME);
  }

  static String typeName(Bytes type) {
    var in = new Cursor(type, 0);
    return switch (in.u16()) {
      case CLASS, STRUCT, INTERFACE -> afterNumber(in.seek(CLASS_SIZE)).cString();
      case UNION -> afterNumber(in.seek(UNION_SIZE)).cString();
      case ENUM -> in.seek(ENUM_NAME).cString();
      case WIDE_CLASS, WIDE_STRUCT -> afterNumber(afterNumber(in.seek(CLASS_SIZE))).cString();
      default -> "";
    };
  }

  private static Cursor afterNumber(Cursor in) {
    var _ = number(in);
    return in;
  }

  /** A numeric leaf, as unsigned. A small number is its own tag; a larger one follows its tag. */
  static long number(Cursor in) {
    int tag = in.u16();
    return switch (tag) {
      case LF_CHAR -> in.u8();
      case LF_SHORT, LF_USHORT -> in.u16();
      case LF_LONG, LF_ULONG -> in.u32();
      case LF_QUADWORD, LF_UQUADWORD -> in.u64();
      default -> tag;
    };
  }
}
