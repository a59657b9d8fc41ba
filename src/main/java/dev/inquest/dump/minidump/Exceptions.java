package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.LinuxSignals;
import dev.inquest.dump.snapshot.Os;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The exception record, whose fields each system fills in its own way. */
final class Exceptions {
  private static final int CRASHPAD_SIMULATED = 0x0517a7ed;
  private static final int CRASHPAD_SIMULATED_MAC = 0x43507378;
  private static final int LLDB_FLAGS = 0x4c4c4442;

  private static final int EXC_CRASH = 10;

  private Exceptions() {}

  /** Null when the dump was only asked for. */
  static @Nullable Fault read(Os os, Bytes record, long pc) {
    int code = record.i32(0);
    int flags = record.i32(4);
    long address = record.u64(16);
    if (os == Os.MAC && code == 0 && record.u32(24) >= 2 && record.u64(32) == EXC_CRASH) {
      // Crashpad unwraps EXC_CRASH, and a signal that no exception caused wraps none.
      return macSignal(record.i32(40) >>> 24);
    }
    if (code == 0 || code == CRASHPAD_SIMULATED || code == CRASHPAD_SIMULATED_MAC) {
      return null;
    }
    return switch (os) {
      case WINDOWS -> windows(code, record.u32(24), record.from(32));
      case MAC -> mach(code, flags, address);
      case LINUX -> {
        // lldb stores the program counter and no si_code; old Breakpad, the address and no si_code.
        boolean coded = flags != 0 && flags != LLDB_FLAGS;
        boolean addressed = coded || (flags == 0 && address != pc);
        yield LinuxSignals.fault(
            code, coded ? flags : LinuxSignals.UNKNOWN_CODE, addressed ? address : null);
      }
    };
  }

  private static Fault windows(int code, long count, Bytes parameters) {
    return switch (code) {
      case 0xc0000005 ->
          access("EXCEPTION_ACCESS_VIOLATION", "Access violation", count, parameters);
      case 0xc0000006 ->
          access("EXCEPTION_IN_PAGE_ERROR", "A page could not be loaded", count, parameters);
      case 0x80000001 -> access("EXCEPTION_GUARD_PAGE", "Guard page touched", count, parameters);
      case 0x80000002 -> new Fault("EXCEPTION_DATATYPE_MISALIGNMENT", "Misaligned access");
      case 0x80000003, 0x4000001f ->
          new Fault("EXCEPTION_BREAKPOINT", "Breakpoint or trap instruction");
      case 0x80000004 -> new Fault("EXCEPTION_SINGLE_STEP", "Single step or hardware breakpoint");
      case 0x40000015 -> new Fault("STATUS_FATAL_APP_EXIT", "Aborted");
      case 0xc0000008 -> new Fault("EXCEPTION_INVALID_HANDLE", "Invalid handle");
      case 0xc000000d -> new Fault("STATUS_INVALID_PARAMETER", "Invalid parameter");
      case 0xc0000017, 0xe0000008 -> new Fault("STATUS_NO_MEMORY", "Out of memory");
      case 0xc000001d -> new Fault("EXCEPTION_ILLEGAL_INSTRUCTION", "Illegal instruction");
      case 0xc0000025 ->
          new Fault("EXCEPTION_NONCONTINUABLE_EXCEPTION", "The program could not go on");
      case 0xc000008c -> new Fault("EXCEPTION_ARRAY_BOUNDS_EXCEEDED", "Index out of bounds");
      case 0xc000008e ->
          new Fault("EXCEPTION_FLT_DIVIDE_BY_ZERO", "Floating-point division by zero");
      case 0xc0000090 ->
          new Fault("EXCEPTION_FLT_INVALID_OPERATION", "Invalid floating-point operation");
      case 0xc0000091 -> new Fault("EXCEPTION_FLT_OVERFLOW", "Floating-point overflow");
      case 0xc0000094 -> new Fault("EXCEPTION_INT_DIVIDE_BY_ZERO", "Integer division by zero");
      case 0xc0000095 -> new Fault("EXCEPTION_INT_OVERFLOW", "Integer overflow");
      case 0xc0000096 -> new Fault("EXCEPTION_PRIV_INSTRUCTION", "Privileged instruction");
      case 0xc00000fd -> new Fault("EXCEPTION_STACK_OVERFLOW", "Stack overflow");
      case 0xc0000135 -> new Fault("STATUS_DLL_NOT_FOUND", "A DLL was not found");
      case 0xc0000374 -> new Fault("STATUS_HEAP_CORRUPTION", "The heap is corrupt");
      case 0xc0000409 ->
          new Fault("STATUS_STACK_BUFFER_OVERRUN", fastFail(count == 0 ? 2 : parameters.i32(0)));
      case 0xc0000417 ->
          new Fault("STATUS_INVALID_CRUNTIME_PARAMETER", "Invalid parameter to the C runtime");
      case 0xc0000420 -> new Fault("STATUS_ASSERTION_FAILURE", "Assertion failure");
      case 0xe0434352 -> new Fault("EXCEPTION_CLR", "Unhandled .NET exception");
      case 0xe06d7363 ->
          new Fault(
              "EXCEPTION_CPP",
              "Unhandled C++ exception",
              null,
              null,
              LongStream.range(0, Math.min(count, 4))
                  .mapToObj(i -> parameters.u64(8 * i))
                  .toList());
      default -> unknown(code);
    };
  }

  private static Fault access(String name, String meaning, long count, Bytes parameters) {
    if (count < 2) {
      return new Fault(name, meaning);
    }
    String access =
        switch (parameters.i32(0)) {
          case 0 -> "read";
          case 1 -> "write";
          default -> "execute";
        };
    return new Fault(name, meaning + " on " + access, parameters.u64(8), access);
  }

  /** Despite its name, the status stands for every use of {@code __fastfail}. */
  private static String fastFail(int reason) {
    return switch (reason) {
      case 0, 2 -> "Stack buffer overrun";
      case 3 -> "A linked list is corrupt";
      case 5 -> "Invalid parameter";
      case 7 -> "Aborted";
      case 8 -> "Range check failed";
      case 10 -> "Indirect call to an invalid target";
      default -> "The program ended itself with fast-fail code " + reason;
    };
  }

  private static Fault mach(int type, int code, long address) {
    return switch (type) {
      case 1 ->
          switch (code) {
            case 1 -> badAccess("the address is not mapped", address);
            case 2 -> badAccess("the memory's protection forbids the access", address);
            case 13 -> badAccess("an impossible address or a misaligned access", null);
            default -> badAccess("code " + code, address);
          };
      case 2 -> new Fault("EXC_BAD_INSTRUCTION", "Illegal instruction");
      case 3 -> new Fault("EXC_ARITHMETIC", "Arithmetic error");
      case 5 ->
          code == 0x10002
              ? new Fault("SIGABRT", "Aborted")
              : new Fault("EXC_SOFTWARE", "Stopped by a signal or an uncaught exception");
      case 6 -> new Fault("EXC_BREAKPOINT", "Breakpoint or trap instruction");
      case 10 -> new Fault("EXC_CRASH", "Aborted or killed");
      case 11 -> new Fault("EXC_RESOURCE", "A limit on resources was reached");
      case 12 -> new Fault("EXC_GUARD", "A guarded resource was misused");
      default -> unknown(type);
    };
  }

  /** macOS numbers three of the signals that can end a process unlike Linux. */
  private static @Nullable Fault macSignal(int signal) {
    int onLinux =
        switch (signal) {
          case 10 -> 7;
          case 12 -> 31;
          default -> signal;
        };
    return signal == 7
        ? new Fault("SIGEMT", "Emulator trap")
        : LinuxSignals.fault(onLinux, LinuxSignals.UNKNOWN_CODE, null);
  }

  private static Fault badAccess(String why, @Nullable Long address) {
    return new Fault("EXC_BAD_ACCESS", "Bad memory access: " + why, address, null);
  }

  private static Fault unknown(int code) {
    String name = "0x" + Integer.toHexString(code).toUpperCase(Locale.ROOT);
    return new Fault(name, "Unhandled exception " + name);
  }
}
