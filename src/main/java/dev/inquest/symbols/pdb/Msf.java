package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import java.util.ArrayList;
import java.util.List;

/**
 * The container of a PDB: numbered streams, each stored in blocks. The superblock leads to a
 * directory of each stream's size and blocks. See "The MSF File Format" in LLVM's documentation.
 */
final class Msf {
  // Offsets in the superblock.
  private static final int BLOCK_SIZE = 32;
  private static final int BLOCK_COUNT = 40;
  private static final int DIRECTORY_SIZE = 44;
  private static final int DIRECTORY_BLOCK_LIST = 52;

  private static final int SMALLEST_BLOCK = 512;
  private static final int ABSENT = -1;
  private static final int NO_STREAM = 0xffff;

  private final List<MsfStream> streams = new ArrayList<>();
  private final MsfStream empty;

  Msf(Bytes file) {
    int blockSize = file.i32(BLOCK_SIZE);
    if (blockSize < SMALLEST_BLOCK || Integer.bitCount(blockSize) != 1) {
      throw new MalformedData("corrupt: its block size is " + blockSize);
    }
    if (file.u32(BLOCK_COUNT) * blockSize > file.size()) {
      throw new MalformedData(
          "cut short: it has "
              + file.size()
              + " of "
              + file.u32(BLOCK_COUNT) * blockSize
              + " bytes");
    }
    empty = new MsfStream(file, blockSize, Bytes.EMPTY, 0);
    Bytes directory =
        stream(file.from(file.u32(DIRECTORY_BLOCK_LIST) * blockSize), file.u32(DIRECTORY_SIZE))
            .all();
    long count = directory.u32(0);
    long blocks = 4 + 4 * count;
    for (long i = 0; i < count; i++) {
      long size = directory.i32(4 + 4 * i) == ABSENT ? 0 : directory.u32(4 + 4 * i);
      streams.add(stream(directory.from(blocks), size));
      blocks += 4 * Math.ceilDiv(size, blockSize);
    }
  }

  private MsfStream stream(Bytes blocks, long size) {
    if (size > empty.file().size()) {
      throw new MalformedData("corrupt: a stream is larger than the file");
    }
    return new MsfStream(empty.file(), empty.blockSize(), blocks, size);
  }

  /** An absent stream is empty. */
  MsfStream stream(int number) {
    return number >= 0 && number != NO_STREAM && number < streams.size()
        ? streams.get(number)
        : empty;
  }
}
