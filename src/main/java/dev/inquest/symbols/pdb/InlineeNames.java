package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The qualified names of inlined functions, which are kept with the types. */
final class InlineeNames {
  static final int TYPE_STREAM = 2;
  private static final int ID_STREAM = 4;
  private static final int CLASS = 0x1504;
  private static final int STRUCT = 0x1505;
  private static final int UNION = 0x1506;
  private static final int ENUM = 0x1507;
  private static final int INTERFACE = 0x1519;
  private static final int FUNCTION_ID = 0x1601;
  private static final int METHOD_ID = 0x1602;
  private static final int WIDE_CLASS = 0x1608;
  private static final int WIDE_STRUCT = 0x1609;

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

  private final TypeRecords types;
  private final TypeRecords ids;
  private final Map<Long, String> names = new ConcurrentHashMap<>();

  InlineeNames(Msf msf) {
    types = new TypeRecords(msf, TYPE_STREAM);
    ids = new TypeRecords(msf, ID_STREAM);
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
      case CLASS, STRUCT, INTERFACE -> afterNumber(in.skip(16)).cString();
      case UNION -> afterNumber(in.skip(8)).cString();
      case ENUM -> in.skip(12).cString();
      case WIDE_CLASS, WIDE_STRUCT -> afterNumber(afterNumber(in.skip(16))).cString();
      default -> "";
    };
  }

  /** A small number is its own tag; a larger one follows a tag that gives its type. */
  private static Cursor afterNumber(Cursor in) {
    return in.skip(
        switch (in.u16()) {
          case LF_CHAR -> 1;
          case LF_SHORT, LF_USHORT -> 2;
          case LF_LONG, LF_ULONG -> 4;
          case LF_QUADWORD, LF_UQUADWORD -> 8;
          default -> 0;
        });
  }
}
