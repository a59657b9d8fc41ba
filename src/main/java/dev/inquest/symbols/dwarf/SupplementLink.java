package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Cursor;
import java.util.HexFormat;
import java.util.Optional;

/** A debug file's link to the entries that dwz moved out of it, to share them with other files. */
public record SupplementLink(String path, String id) {
  static Optional<SupplementLink> of(Binary binary) {
    Optional<SupplementLink> gnu =
        binary
            .section(".gnu_debugaltlink")
            .map(section -> read(new Cursor(section.data(), 0), false));
    return gnu.or(() -> standard(binary));
  }

  /** Whether a file is the supplement that has this id. */
  public static boolean identifies(String id, Binary binary) {
    return id.equals(binary.identity().codeId())
        || standard(binary).filter(own -> own.id.equals(id)).isPresent();
  }

  private static Optional<SupplementLink> standard(Binary binary) {
    // A version and a flag come before the path.
    return binary.section(".debug_sup").map(section -> read(new Cursor(section.data(), 3), true));
  }

  private static SupplementLink read(Cursor in, boolean counted) {
    String path = in.cString();
    int length = Math.clamp(counted ? in.uleb() : in.remaining(), 0, 64);
    return new SupplementLink(path, HexFormat.of().formatHex(in.take(length).toArray(0, length)));
  }
}
