package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;

/**
 * One stream of a PDB, whose blocks may lie anywhere in the file.
 *
 * @param blocks their numbers, 4 bytes each
 */
record MsfStream(Bytes file, int blockSize, Bytes blocks, long size) {
  /** Copies only a stretch that is scattered. */
  Bytes read(long offset, long length) {
    if (offset < 0 || length < 0 || offset > size - length || length > Integer.MAX_VALUE - 8) {
      throw new MalformedData("corrupt: a record runs past its PDB stream");
    }
    if (length == 0) {
      return Bytes.EMPTY;
    }
    long start = place(offset);
    long whole = blockSize - offset % blockSize;
    while (whole < length && place(offset + whole) == start + whole) {
      whole += blockSize;
    }
    if (whole >= length) {
      return file.slice(start, length);
    }
    byte[] copy = new byte[(int) length];
    for (int done = 0, count; done < length; done += count) {
      count = (int) Math.min(length - done, blockSize - (offset + done) % blockSize);
      file.copyTo(place(offset + done), copy, done, count);
    }
    return Bytes.of(copy);
  }

  Bytes all() {
    return read(0, size);
  }

  /** A CodeView record: its kind, then its fields. */
  Bytes record(long offset) {
    return read(offset + 2, read(offset, 2).u16(0));
  }

  private long place(long offset) {
    return blocks.u32(offset / blockSize * 4) * blockSize + offset % blockSize;
  }
}
