package dev.inquest.dump;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes minidumps of kinds that no tool here can. The one thread has the id 7. */
final class MinidumpBuilder {
  static final int X86 = 0;
  static final int X64 = 9;
  static final int ARM64 = 12;
  static final int WINDOWS = 2;
  static final int MAC = 0x8101;
  static final int LINUX = 0x8201;
  static final long STACK = 0x70000;

  /** The id of every module, as Breakpad spells it. */
  static final String DEBUG_ID = "11111111111111111111111111111111";

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final List<byte[]> directory = new ArrayList<>();
  private final List<byte[]> modules = new ArrayList<>();
  private final int arch;
  private byte[] context = pack(0, 0);

  MinidumpBuilder(int arch, int platform) {
    this.arch = arch;
    out.writeBytes(new byte[32]);
    stream(7, pack(arch, 0, 10, 0, 19041, platform, new byte[32]));
  }

  /** Integers take 4 bytes, longs 8, and arrays are copied. */
  static byte[] pack(Object... values) {
    var packed = new ByteArrayOutputStream();
    for (Object value : values) {
      packed.writeBytes(
          switch (value) {
            case Integer i -> ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(i).array();
            case Long l -> ByteBuffer.allocate(8).order(LITTLE_ENDIAN).putLong(l).array();
            default -> (byte[]) value;
          });
    }
    return packed.toByteArray();
  }

  int offsetOf(byte[] data) {
    out.writeBytes(data);
    return out.size() - data.length;
  }

  byte[] located(byte[] data) {
    return pack(data.length, offsetOf(data));
  }

  MinidumpBuilder stream(int type, byte[] data) {
    directory.add(pack(type, located(data)));
    return this;
  }

  MinidumpBuilder module(String name, long base, int size, int timeStamp) {
    int path = offsetOf(pack(2 * name.length(), name.getBytes(UTF_16LE)));
    long half = 0x1111111111111111L;
    byte[] record = pack(0x53445352, half, half, 0, (name + "\0").getBytes(UTF_8));
    modules.add(pack(base, size, 0, timeStamp, path, new byte[52], located(record), new byte[24]));
    return this;
  }

  /** The stack pointer is {@link #STACK}. */
  MinidumpBuilder thread(long pc, long fp, long lr, Object... stack) {
    context =
        located(
            switch (arch) {
              case X86 -> pack(new byte[180], (int) fp, (int) pc, 0L, (int) STACK, new byte[516]);
              case X64 -> pack(new byte[152], STACK, fp, new byte[80], pc, new byte[976]);
              default -> pack(new byte[240], fp, lr, STACK, pc, new byte[640]);
            });
    byte[] memory = stack.length == 0 ? pack(0, 0) : located(pack(stack));
    return stream(3, pack(1, 7, new byte[20], STACK, memory, context));
  }

  MinidumpBuilder exception(int code, int flags, long address, long first, long second) {
    return stream(
        6, pack(7, 0, code, flags, 0L, address, 2, 0, first, second, new byte[104], context));
  }

  MinidumpBuilder exception(byte[] record) {
    return stream(6, pack(7, 0, record, context));
  }

  /** As Wine writes modules: they are then matched by time stamp and size. */
  MinidumpBuilder withoutDebugIds() {
    modules.forEach(module -> Arrays.fill(module, 76, 84, (byte) 0));
    return this;
  }

  Path writeTo(Path folder) throws IOException {
    stream(4, pack(modules.size(), pack(modules.toArray())));
    byte[] header = pack(0x504d444d, 0xa793, directory.size(), offsetOf(pack(directory.toArray())));
    byte[] file = out.toByteArray();
    System.arraycopy(header, 0, file, 0, header.length);
    return Files.write(folder.resolve("crash.dmp"), file);
  }
}
