package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.minidump.Streams.Part;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedThread;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.platform.UserError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a minidump: a header, a directory, and streams that refer to each other by file offset. The
 * structures are those of Microsoft's minidumpapiset.h, with the additions in Breakpad's
 * minidump_format.h. Each stream is read by itself, so damage to one costs only that one.
 */
public final class Minidump {
  private static final int LONGEST_COMMAND_LINE = 2 << 20;

  // The header starts with "MDMP" and a version.
  private static final int SIGNATURE = 0x504d444d;
  private static final int VERSION = 0xa793;

  // MINIDUMP_SYSTEM_INFO.
  private static final int PROCESSOR = 0;
  private static final int MAJOR_VERSION = 8;
  private static final int MINOR_VERSION = 12;
  private static final int BUILD_NUMBER = 16;
  private static final int PLATFORM = 20;

  // Its processors and platforms. Breakpad's own start at 0x8000.
  private static final int PROCESSOR_X86 = 0;
  private static final int PROCESSOR_X64 = 9;
  private static final int PROCESSOR_X86_ON_WIN64 = 10;
  private static final int PROCESSOR_ARM64 = 12;
  private static final int PROCESSOR_BREAKPAD_ARM64 = 0x8003;
  private static final int FIRST_UNIX_PLATFORM = 0x8000;
  private static final int APPLE_PLATFORMS = 0x8100;

  // MINIDUMP_THREAD and MINIDUMP_THREAD_NAME, which start with the thread's id.
  private static final int THREAD_SIZE = 48;
  private static final int THREAD_CONTEXT = 40;
  private static final int THREAD_NAME_SIZE = 12;
  private static final int THREAD_NAME = 4;

  // MINIDUMP_EXCEPTION_STREAM, which does too.
  private static final int EXCEPTION_RECORD = 8;
  private static final int EXCEPTION_CONTEXT = 160;

  // MDRawBreakpadInfo, which starts with a bit for each valid field.
  private static final int REQUESTING_THREAD_VALID = 2;
  private static final int REQUESTING_THREAD = 8;

  private final Streams streams;
  private final Bytes system;
  private final List<Bytes> threadList;
  private final Os os;
  private final Arch arch;
  private @Nullable Fault fault;
  private @Nullable Registers faultRegisters;
  private long firstThread = -1;

  private Minidump(Bytes file) {
    streams = new Streams(file);
    system = streams.first(Part.SYSTEM);
    threadList = streams.list(Part.THREADS, THREAD_SIZE);
    os = os();
    arch = arch();
  }

  public static boolean matches(Bytes file) {
    return file.has(0, 6) && file.u32(0) == SIGNATURE && file.u16(4) == VERSION;
  }

  public static Snapshot read(Bytes file) {
    return new Minidump(file).snapshot();
  }

  private Snapshot snapshot() {
    Bytes breakpad = streams.first(Part.BREAKPAD);
    if (breakpad.has(REQUESTING_THREAD, 4) && (breakpad.u32(0) & REQUESTING_THREAD_VALID) != 0) {
      firstThread = breakpad.u32(REQUESTING_THREAD);
    }
    // lldb writes one for each thread that has stopped.
    for (Bytes exception : streams.all(Part.EXCEPTION)) {
      if (fault == null) {
        streams.attempt("the exception", () -> exception(exception));
      }
    }
    Bytes maps = streams.first(Part.LINUX_MAPS);
    List<LinuxMapping> mappings = maps.size() == 0 ? List.of() : LinuxMapping.parse(maps);
    var annotations = new Annotations(streams);
    var facts = new LinkedHashMap<String, String>();
    if (os != Os.LINUX && system.has(BUILD_NUMBER, 4)) {
      facts.put(
          "System version",
          system.u32(MAJOR_VERSION)
              + "."
              + system.u32(MINOR_VERSION)
              + "."
              + system.u32(BUILD_NUMBER));
    }
    annotations.addTo(facts);
    return new Snapshot(
        "Minidump",
        os,
        arch,
        threads(),
        ModuleList.read(streams, os, mappings),
        MemoryStreams.memory(streams, threadList),
        MemoryStreams.regions(streams, mappings),
        fault,
        annotations.assertion(),
        arguments(),
        facts,
        streams.missing());
  }

  private Os os() {
    if (!system.has(PLATFORM, 4)) {
      return streams.all(Part.LINUX_MAPS).isEmpty() ? Os.WINDOWS : Os.LINUX;
    }
    long platform = system.u32(PLATFORM);
    return platform < FIRST_UNIX_PLATFORM
        ? Os.WINDOWS
        : (platform & ~0xff) == APPLE_PLATFORMS ? Os.MAC : Os.LINUX;
  }

  private Arch arch() {
    if (system.has(PROCESSOR, 2)) {
      return switch (system.u16(PROCESSOR)) {
        case PROCESSOR_X86, PROCESSOR_X86_ON_WIN64 -> Arch.X86;
        case PROCESSOR_X64 -> Arch.X64;
        case PROCESSOR_ARM64, PROCESSOR_BREAKPAD_ARM64 -> Arch.ARM64;
        default ->
            throw new UserError(
                "its processor (type "
                    + system.u16(PROCESSOR)
                    + ") is none of x86, x86-64 and arm64");
      };
    }
    if (threadList.isEmpty()) {
      throw new MalformedData("the minidump is cut short or damaged before its list of threads");
    }
    return Contexts.guessArch(threadList.getFirst().u32(THREAD_CONTEXT));
  }

  private void exception(Bytes stream) {
    firstThread = stream.u32(0);
    faultRegisters = registers(stream, EXCEPTION_CONTEXT);
    fault =
        Exceptions.read(
            os, stream.from(EXCEPTION_RECORD), faultRegisters == null ? 0 : faultRegisters.pc());
    if (fault != null && fault.address() != null) {
      // A 32-bit address is stored with its sign extended.
      fault = new Fault(fault.name(), fault.meaning(), arch.wrap(fault.address()), fault.access());
    }
  }

  private List<DumpedThread> threads() {
    Map<Long, String> names = new HashMap<>();
    for (Bytes entry : streams.list(Part.THREAD_NAMES, THREAD_NAME_SIZE)) {
      streams.attempt(
          "thread names", () -> names.put(entry.u32(0), streams.string(entry.u64(THREAD_NAME))));
    }
    var threads = new ArrayList<DumpedThread>();
    Registers first = faultRegisters;
    boolean listed = false;
    for (Bytes entry : threadList) {
      long id = entry.u32(0);
      if (id == firstThread) {
        listed = true;
        // The thread's own context is that of its exception handler, writing the dump.
        first = first == null ? registers(entry, THREAD_CONTEXT) : first;
      } else {
        threads.add(
            new DumpedThread(id, names.getOrDefault(id, ""), registers(entry, THREAD_CONTEXT)));
      }
    }
    if (listed || first != null) {
      threads.addFirst(new DumpedThread(firstThread, names.getOrDefault(firstThread, ""), first));
    } else if (fault != null) {
      threads.addFirst(new DumpedThread(firstThread, "", null));
    }
    return threads;
  }

  private @Nullable Registers registers(Bytes holder, int at) {
    try {
      return holder.u32(at) == 0 ? null : Contexts.read(arch, streams.located(holder, at));
    } catch (MalformedData e) {
      streams.lost("registers");
      return null;
    }
  }

  private List<String> arguments() {
    Bytes line = streams.first(Part.LINUX_COMMAND_LINE);
    String text = line.utf8(0, (int) Math.min(line.size(), LONGEST_COMMAND_LINE));
    return text.isEmpty() ? List.of() : List.of(text.split("\0", 0));
  }
}
