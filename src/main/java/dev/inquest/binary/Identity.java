package dev.inquest.binary;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What tells one build of a module from another, spelled as in {@code LoadedModule}.
 *
 * @param codeId an ELF build id, a Mach-O UUID, or a PE time stamp and image size
 * @param debugFile the PDB that a PE file names
 * @param debugId Breakpad's and SymSrv's form: a GUID, then the age
 */
public record Identity(
    @Nullable String codeId, @Nullable String debugFile, @Nullable String debugId) {
  public static final Identity NONE = new Identity(null, null, null);

  // A CodeView record: "RSDS", a GUID, the age, then the PDB's path.
  private static final int RSDS = 0x53445352;
  private static final int RSDS_GUID = 4;
  private static final int RSDS_AGE = 20;
  private static final int RSDS_PATH = 24;

  private static final int GUID_SIZE = 16;
  private static final int LONGEST_PATH = 4096;

  public static Identity ofBuildId(byte[] id) {
    return new Identity(
        HexFormat.of().formatHex(id), null, debugId(Bytes.of(Arrays.copyOf(id, GUID_SIZE)), 0));
  }

  public static Identity ofUuid(byte[] uuid) {
    String hex = HexFormat.of().formatHex(uuid);
    return new Identity(hex, null, hex.toUpperCase(Locale.ROOT) + "0");
  }

  /** The debug ids that a code id has if it is a build id, or a UUID. */
  public static List<String> debugIdsOf(String codeId) {
    if (codeId.isEmpty()
        || codeId.length() % 2 != 0
        || !codeId.chars().allMatch(HexFormat::isHexDigit)) {
      return List.of();
    }
    byte[] id = HexFormat.of().parseHex(codeId);
    String asBuildId = debugId(Bytes.of(Arrays.copyOf(id, GUID_SIZE)), 0);
    return id.length == GUID_SIZE
        ? List.of(codeId.toUpperCase(Locale.ROOT) + "0", asBuildId)
        : List.of(asBuildId);
  }

  /** Of a PE file. {@code codeView} is its CodeView record, and may be empty. */
  public static Identity ofPe(int timeStamp, int imageSize, Bytes codeView) {
    String codeId = HexFormat.of().toHexDigits(timeStamp) + Integer.toHexString(imageSize);
    if (codeView.size() <= RSDS_PATH || codeView.i32(0) != RSDS) {
      return new Identity(codeId, null, null);
    }
    String pdb =
        new Cursor(codeView, RSDS_PATH)
            .paddedString((int) Math.min(codeView.size() - RSDS_PATH, LONGEST_PATH));
    return new Identity(
        codeId, pdb, debugId(codeView.slice(RSDS_GUID, GUID_SIZE), codeView.i32(RSDS_AGE)));
  }

  /** A GUID in its printed order, in which the first three fields are reversed, then the age. */
  public static String debugId(Bytes guid, int age) {
    HexFormat hex = HexFormat.of().withUpperCase();
    return hex.toHexDigits(guid.i32(0))
        + hex.toHexDigits((short) guid.u16(4))
        + hex.toHexDigits((short) guid.u16(6))
        + hex.formatHex(guid.toArray(8, 8))
        + Integer.toHexString(age).toUpperCase(Locale.ROOT);
  }
}
