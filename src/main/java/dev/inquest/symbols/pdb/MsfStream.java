package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;

/**
 * One stream of a PDB, whose blocks may lie anywhere in the file.
 *
 * @param blocks their numbers, 4 bytes each
 */
record MsfStream(Bytes file, int blockSize, Bytes blocks, long size) {
  /** A view of the file, or a copy if the blocks are not adjacent. */
  Bytes read(long offset, long length) {
    if (offset < 0 || length < 0 || offset > size - length || length > Integer.MAX_VALUE - 8) {
      throw new MalformedData("corrupt: a record runs past its PDB stream");
    }
    if (length == 0) {
      return Bytes.EMPTY;
    }
    long start = place(offset);
    long whole = blockSize - inBlock(offset);
    while (whole < length && place(offset + whole) == start + whole) {
      whole += blockSize;
    }
    if (whole >= length) {
      return file.slice(start, length);
    }
    byte[] copy = new byte[(int) length];
    for (int done = 0, count; done < length; done += count) {
      count = (int) Math.min(length - done, blockSize - inBlock(offset + done));
      file.copyTo(place(offset + done), copy, done, count);
    }
    return Bytes.of(copy);
  }

  Bytes all() {
    return read(0, size);
  }

  int u16(long offset) {
    return isInOneBlock(offset, 2) ? file.u16(place(offset)) : read(offset, 2).u16(0);
  }

  long u32(long offset) {
    return isInOneBlock(offset, 4) ? file.u32(place(offset)) : read(offset, 4).u32(0);
  }

  /** A CodeView record without its length: the kind, then the fields. */
  Bytes record(long offset) {
    return read(offset + 2, u16(offset));
  }

  private boolean isInOneBlock(long offset, int length) {
    return offset >= 0 && offset <= size - length && inBlock(offset) <= blockSize - length;
  }

  /** The block size is a power of two, and long division is slow. */
  private long inBlock(long offset) {
    return offset & (blockSize - 1);
  }

  private long place(long offset) {
    return blocks.u32((offset >> Integer.numberOfTrailingZeros(blockSize)) * Integer.BYTES)
            * blockSize
        + inBlock(offset);
  }
}
