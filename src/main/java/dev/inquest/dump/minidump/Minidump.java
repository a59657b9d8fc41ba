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

/** Reads a minidump, stream by stream, so that damage to one costs only that one. */
public final class Minidump {
  private static final int LONGEST_COMMAND_LINE = 2 << 20;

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
    threadList = streams.list(Part.THREADS, 48);
    os = os();
    arch = arch();
  }

  public static boolean matches(Bytes file) {
    return file.has(0, 6) && file.u32(0) == 0x504d444d && file.u16(4) == 0xa793;
  }

  public static Snapshot read(Bytes file) {
    return new Minidump(file).snapshot();
  }

  private Snapshot snapshot() {
    Bytes breakpad = streams.first(Part.BREAKPAD);
    if (breakpad.size() >= 12 && (breakpad.u32(0) & 2) != 0) {
      firstThread = breakpad.u32(8);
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
    if (os != Os.LINUX && system.size() >= 20) {
      facts.put("System version", system.u32(8) + "." + system.u32(12) + "." + system.u32(16));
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
    if (system.size() < 24) {
      return streams.all(Part.LINUX_MAPS).isEmpty() ? Os.WINDOWS : Os.LINUX;
    }
    long platform = system.u32(20);
    return platform < 0x8000 ? Os.WINDOWS : platform >> 8 == 0x81 ? Os.MAC : Os.LINUX;
  }

  private Arch arch() {
    if (system.size() >= 2) {
      return switch (system.u16(0)) {
        case 0, 10 -> Arch.X86;
        case 9 -> Arch.X64;
        case 12, 0x8003 -> Arch.ARM64;
        default ->
            throw new UserError(
                "its processor (type " + system.u16(0) + ") is none of x86, x86-64 and arm64");
      };
    }
    if (threadList.isEmpty()) {
      throw new MalformedData("the minidump is cut short or damaged before its list of threads");
    }
    long contextSize = threadList.getFirst().u32(40);
    return contextSize == 716
        ? Arch.X86
        : contextSize == 912 || contextSize == 796 ? Arch.ARM64 : Arch.X64;
  }

  private void exception(Bytes stream) {
    firstThread = stream.u32(0);
    faultRegisters = registers(stream, 160);
    fault = Exceptions.read(os, stream.from(8), faultRegisters == null ? 0 : faultRegisters.pc());
    if (fault != null && fault.address() != null) {
      // A 32-bit address is stored with its sign extended.
      fault = new Fault(fault.name(), fault.meaning(), arch.wrap(fault.address()), fault.access());
    }
  }

  private List<DumpedThread> threads() {
    Map<Long, String> names = new HashMap<>();
    for (Bytes entry : streams.list(Part.THREAD_NAMES, 12)) {
      streams.attempt("thread names", () -> names.put(entry.u32(0), streams.string(entry.u64(4))));
    }
    var threads = new ArrayList<DumpedThread>();
    Registers first = faultRegisters;
    boolean listed = false;
    for (Bytes entry : threadList) {
      long id = entry.u32(0);
      if (id == firstThread) {
        listed = true;
        // The thread's own context is that of its exception handler, writing the dump.
        first = first == null ? registers(entry, 40) : first;
      } else {
        threads.add(new DumpedThread(id, names.getOrDefault(id, ""), registers(entry, 40)));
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
