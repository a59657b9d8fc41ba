package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.model.ForeignPaths;
import java.util.Optional;
import java.util.zip.CRC32;

/** A stripped binary's {@code .gnu_debuglink}: the name and checksum of its debug file. */
record DebugLink(String name, long checksum) {
  static Optional<DebugLink> of(Binary binary) {
    return binary
        .section(".gnu_debuglink")
        .map(section -> new Cursor(section.data(), 0, binary.bigEndian()))
        .map(in -> new DebugLink(ForeignPaths.fileName(in.cString()), in.align(4).u32()));
  }

  boolean matches(Bytes file) {
    var crc = new CRC32();
    file.addTo(crc);
    return crc.getValue() == checksum;
  }
}
