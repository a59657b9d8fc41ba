package dev.inquest.symbols.dwarf;

import org.jspecify.annotations.Nullable;

/** The DW_AT_ attributes that lookups use. */
enum Attribute {
  NAME,
  LINKAGE_NAME,
  ABSTRACT_ORIGIN,
  SPECIFICATION,
  LOW_PC,
  HIGH_PC,
  RANGES,
  CALL_FILE,
  CALL_LINE,
  CALL_COLUMN,
  STMT_LIST,
  COMP_DIR,
  STR_OFFSETS_BASE,
  ADDR_BASE,
  RNGLISTS_BASE,
  GNU_RANGES_BASE,
  DWO_NAME,
  GNU_DWO_ID;

  static final int COUNT = values().length;

  /** The codes above 0x2000 are what GNU and MIPS used before the standard had its own. */
  static @Nullable Attribute of(int code) {
    return switch (code) {
      case 0x03 -> NAME;
      case 0x6e, 0x2007 -> LINKAGE_NAME;
      case 0x31 -> ABSTRACT_ORIGIN;
      case 0x47 -> SPECIFICATION;
      case 0x11 -> LOW_PC;
      case 0x12 -> HIGH_PC;
      case 0x55 -> RANGES;
      case 0x58 -> CALL_FILE;
      case 0x59 -> CALL_LINE;
      case 0x57 -> CALL_COLUMN;
      case 0x10 -> STMT_LIST;
      case 0x1b -> COMP_DIR;
      case 0x72 -> STR_OFFSETS_BASE;
      case 0x73, 0x2133 -> ADDR_BASE;
      case 0x74 -> RNGLISTS_BASE;
      case 0x2132 -> GNU_RANGES_BASE;
      case 0x76, 0x2130 -> DWO_NAME;
      case 0x2131 -> GNU_DWO_ID;
      default -> null;
    };
  }
}
