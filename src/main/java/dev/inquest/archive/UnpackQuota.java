package dev.inquest.archive;

import dev.inquest.platform.UserError;
import org.apache.commons.io.FileUtils;

/** What is left of the {@link Limits} while one archive is unpacked. */
final class UnpackQuota {
  private final Limits limits;
  private long bytes;
  private long dumpBytes;
  private int entries;

  UnpackQuota(Limits limits) {
    this.limits = limits;
  }

  /** The refusal of a whole archive. */
  static final class Exceeded extends UserError {
    Exceeded(String what) {
      super("it holds more than " + what + ". Unpack it yourself and open the files you need");
    }
  }

  void enter(int depth) {
    if (depth > limits.depth()) {
      throw new Exceeded(limits.depth() + " levels of archives");
    }
  }

  void countEntry() {
    expectEntries(1);
    entries++;
  }

  void expectEntries(int count) {
    if (count > limits.entries() - entries) {
      throw new Exceeded(limits.entries() + " entries");
    }
  }

  /** Refuses what an archive says is to come, before any of it is written. */
  void expect(long size, boolean dump) {
    long limit = dump ? limits.dumpBytes() : limits.bytes();
    if (size > limit - (dump ? dumpBytes : bytes)) {
      throw new Exceeded(FileUtils.byteCountToDisplaySize(limit));
    }
  }

  void spend(long size, boolean dump) {
    expect(size, dump);
    if (dump) {
      dumpBytes += size;
    } else {
      bytes += size;
    }
  }
}
