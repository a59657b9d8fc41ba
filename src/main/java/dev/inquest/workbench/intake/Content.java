package dev.inquest.workbench.intake;

import dev.inquest.archive.Packing;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.FileKind;
import dev.inquest.dump.Dump;
import dev.inquest.text.Document;

/** What a file is, told from its first bytes. */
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

  static Content of(Bytes bytes) {
    if (Dump.matches(bytes)) {
      return DUMP;
    }
    if (bytes.holds(0, "PAGEDU")
        || (bytes.holds(0, "\317\372\355\376") && bytes.has(12, 4) && bytes.u32(12) == 4)) {
      return FOREIGN_DUMP;
    }
    if (bytes.holds(0, "BC\300\336") || bytes.holds(0, "\336\300\027\013")) {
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
      control += b >= 0 && b < ' ' && (b < 7 || b > '\r') && b != 033 && !inRun ? 1 : 0;
      zeros += inRun ? 1 : 0;
    }
    boolean onlyZeros = zeros > 0 && zeros == sample.length - 1;
    return onlyZeros
        ? bytes.u8(bytes.size() - 1) != 0
        : (control - 1) * 20 <= sample.length - zeros || Document.isUtf16(bytes);
  }
}
