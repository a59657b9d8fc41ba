package dev.inquest.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;

/** The kinds of file that hold code or symbols, recognised by their first bytes. */
public enum FileKind {
  /** Also a core file: see {@link Elf#isCore}. */
  ELF,
  PE,
  COFF_OBJECT,
  MACH_O,
  /** Several Mach-O files, one for each processor. */
  UNIVERSAL,
  PDB,
  BREAKPAD,
  /** A static or import library. */
  LIBRARY;

  /**
   * A Java class file has the universal magic too, but a larger number, its version, follows it.
   */
  private static final int MOST_SLICES = 30;

  public static Optional<FileKind> of(Bytes bytes) {
    if (bytes.size() < 20) {
      return Optional.empty();
    }
    String start = new String(bytes.toArray(0, (int) Math.min(bytes.size(), 200)), ISO_8859_1);
    int magic = bytes.i32(0);
    if (magic == Elf.MAGIC) {
      return Optional.of(ELF);
    } else if (Pe.isPe(bytes)) {
      return Optional.of(PE);
    } else if ((magic & ~1) == MachO.MAGIC) {
      return Optional.of(MACH_O);
    } else if ((Integer.reverseBytes(magic) & ~1) == MachO.FAT_MAGIC
        && Integer.compareUnsigned(Integer.reverseBytes(bytes.i32(4)), MOST_SLICES) < 0) {
      return Optional.of(UNIVERSAL);
    } else if (start.startsWith("Microsoft C/C++ MSF 7.00\r\n")) {
      return Optional.of(PDB);
    } else if (start.startsWith("!<arch>\n") || start.startsWith("!<thin>\n")) {
      return Optional.of(LIBRARY);
    } else if (isBreakpad(start)) {
      return Optional.of(BREAKPAD);
    }
    return Coff.isObject(bytes) ? Optional.of(COFF_OBJECT) : Optional.empty();
  }

  private static boolean isBreakpad(String start) {
    String[] words = start.split(" ", 5);
    return words.length == 5
        && (words[0].equals("MODULE") || words[0].equals("\357\273\277MODULE"))
        && words[3].length() > 32;
  }
}
