package dev.inquest.workbench.intake;

import dev.inquest.archive.Packing;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.FileKind;
import dev.inquest.dump.Dump;
import dev.inquest.text.Document;

/** The kind of a file, detected from its first bytes. */
enum Content {
  DUMP,
  /** A dump of a kind that is not read. */
  FOREIGN_DUMP,
  ARCHIVE,
  BINARY,
  BITCODE,
  TEXT,
  UNKNOWN;

  private static final int SAMPLE = 8192;

  // Magic numbers, with bytes in octal.
  private static final String WINDOWS_KERNEL_DUMP = "PAGEDU";
  private static final String MACH_O_64 = "\317\372\355\376";
  private static final String RAW_BITCODE = "BC\300\336";
  private static final String WRAPPED_BITCODE = "\336\300\027\013";

  private static final int MACH_O_FILE_TYPE = 12;
  private static final int MH_CORE = 4;
  private static final int BELL = 7;
  private static final int ESCAPE = 0x1b;

  static Content of(Bytes bytes) {
    if (Dump.matches(bytes)) {
      return DUMP;
    }
    if (bytes.holds(0, WINDOWS_KERNEL_DUMP)
        || (bytes.holds(0, MACH_O_64)
            && bytes.has(MACH_O_FILE_TYPE, 4)
            && bytes.u32(MACH_O_FILE_TYPE) == MH_CORE)) {
      return FOREIGN_DUMP;
    }
    if (bytes.holds(0, RAW_BITCODE) || bytes.holds(0, WRAPPED_BITCODE)) {
      return BITCODE;
    }
    if (Packing.of(bytes).isPresent()) {
      return ARCHIVE;
    }
    if (FileKind.of(bytes).isPresent()) {
      return BINARY;
    }
    return isText(bytes) ? TEXT : UNKNOWN;
  }

  /**
   * Logs do hold the odd control character, and a run of zeros where a machine stopped or the file
   * was truncated under its writer. Other files are full of both.
   */
  private static boolean isText(Bytes bytes) {
    byte[] sample = bytes.toArray(0, (int) Math.min(bytes.size(), SAMPLE));
    int control = 0;
    int zeros = 0;
    for (int at = 0; at < sample.length; at++) {
      byte b = sample[at];
      boolean inRun = b == 0 && at > 0 && sample[at - 1] == 0;
      control += b >= 0 && b < ' ' && (b < BELL || b > '\r') && b != ESCAPE && !inRun ? 1 : 0;
      zeros += inRun ? 1 : 0;
    }
    boolean onlyZeros = zeros > 0 && zeros == sample.length - 1;
    return onlyZeros
        ? bytes.u8(bytes.size() - 1) != 0
        : (control - 1) * 20 <= sample.length - zeros || Document.isUtf16(bytes);
  }
}
