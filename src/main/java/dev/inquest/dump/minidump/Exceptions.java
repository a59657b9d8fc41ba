package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.LinuxSignals;
import dev.inquest.dump.snapshot.Os;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code MINIDUMP_EXCEPTION}. On Windows its code is an exception code. Breakpad and
 * Crashpad reuse the code and flags for the signal and {@code si_code} on Linux, and for the Mach
 * exception's type and code on macOS.
 */
final class Exceptions {
  // Offsets in MINIDUMP_EXCEPTION.
  private static final int CODE = 0;
  private static final int FLAGS = 4;
  private static final int ADDRESS = 16;
  private static final int PARAMETER_COUNT = 24;
  private static final int PARAMETERS = 32;

  private static final int CRASHPAD_SIMULATED = 0x0517a7ed;
  private static final int CRASHPAD_SIMULATED_MAC = 0x43507378;
  private static final int LLDB_FLAGS = 0x4c4c4442;

  // From winnt.h.
  private static final int EXCEPTION_READ_FAULT = 0;
  private static final int EXCEPTION_WRITE_FAULT = 1;
  private static final int FAST_FAIL_LEGACY_GS_VIOLATION = 0;
  private static final int FAST_FAIL_STACK_COOKIE_CHECK_FAILURE = 2;
  private static final int FAST_FAIL_CORRUPT_LIST_ENTRY = 3;
  private static final int FAST_FAIL_INVALID_ARG = 5;
  private static final int FAST_FAIL_FATAL_APP_EXIT = 7;
  private static final int FAST_FAIL_RANGE_CHECK_FAILURE = 8;
  private static final int FAST_FAIL_GUARD_ICALL_CHECK_FAILURE = 10;
  private static final int CPP_PARAMETERS = 4;

  // From macOS's headers.
  private static final int EXC_BAD_ACCESS = 1;
  private static final int EXC_BAD_INSTRUCTION = 2;
  private static final int EXC_ARITHMETIC = 3;
  private static final int EXC_SOFTWARE = 5;
  private static final int EXC_BREAKPOINT = 6;
  private static final int EXC_CRASH = 10;
  private static final int EXC_RESOURCE = 11;
  private static final int EXC_GUARD = 12;
  private static final int KERN_INVALID_ADDRESS = 1;
  private static final int KERN_PROTECTION_FAILURE = 2;
  private static final int EXC_I386_GPFLT = 13;
  private static final int EXC_UNIX_ABORT = 0x10002;
  private static final int MAC_SIGEMT = 7;
  private static final int MAC_SIGBUS = 10;
  private static final int MAC_SIGSYS = 12;

  private Exceptions() {}

  /** Null if the program asked for the dump, and did not crash. */
  static @Nullable Fault read(Os os, Bytes record, long pc) {
    int code = record.i32(CODE);
    int flags = record.i32(FLAGS);
    long address = record.u64(ADDRESS);
    long count = record.u32(PARAMETER_COUNT);
    Bytes parameters = record.from(PARAMETERS);
    if (os == Os.MAC && code == 0 && count >= 2 && parameters.u64(0) == EXC_CRASH) {
      // Crashpad stores the exception that caused an EXC_CRASH. A plain signal has none, and is in
      // the top byte of the second parameter.
      return macSignal(parameters.i32(Long.BYTES) >>> 24);
    }
    if (code == 0 || code == CRASHPAD_SIMULATED || code == CRASHPAD_SIMULATED_MAC) {
      return null;
    }
    return switch (os) {
      case WINDOWS ->
          WindowsStatus.of(code)
              .map(status -> windows(status, count, parameters))
              .orElseGet(() -> unknown(code));
      case MAC -> mach(code, flags, address);
      case LINUX -> {
        // lldb stores the program counter and no si_code; old Breakpad, the address and no si_code.
        boolean hasCode = flags != 0 && flags != LLDB_FLAGS;
        boolean hasAddress = hasCode || (flags == 0 && address != pc);
        yield LinuxSignals.fault(
            code, hasCode ? flags : LinuxSignals.UNKNOWN_CODE, hasAddress ? address : null);
      }
    };
  }

  private static Fault windows(WindowsStatus status, long count, Bytes parameters) {
    var plain = new Fault(status.name(), status.meaning);
    return switch (status) {
      case EXCEPTION_ACCESS_VIOLATION, EXCEPTION_IN_PAGE_ERROR, EXCEPTION_GUARD_PAGE ->
          count < 2 ? plain : withAccess(plain, parameters);
      case STATUS_STACK_BUFFER_OVERRUN ->
          count == 0 ? plain : new Fault(status.name(), fastFail(parameters.i32(0)));
      case EXCEPTION_CPP ->
          new Fault(
              status.name(),
              status.meaning,
              null,
              null,
              LongStream.range(0, Math.min(count, CPP_PARAMETERS))
                  .mapToObj(i -> parameters.u64(Long.BYTES * i))
                  .toList());
      default -> plain;
    };
  }

  /** The parameters are the kind of access, then its address. */
  private static Fault withAccess(Fault plain, Bytes parameters) {
    String access =
        switch (parameters.i32(0)) {
          case EXCEPTION_READ_FAULT -> "read";
          case EXCEPTION_WRITE_FAULT -> "write";
          default -> "execute";
        };
    return new Fault(
        plain.name(), plain.meaning() + " on " + access, parameters.u64(Long.BYTES), access);
  }

  /** Despite its name, STATUS_STACK_BUFFER_OVERRUN stands for every use of {@code __fastfail}. */
  private static String fastFail(int reason) {
    return switch (reason) {
      case FAST_FAIL_LEGACY_GS_VIOLATION, FAST_FAIL_STACK_COOKIE_CHECK_FAILURE ->
          WindowsStatus.STATUS_STACK_BUFFER_OVERRUN.meaning;
      case FAST_FAIL_CORRUPT_LIST_ENTRY -> "A linked list is corrupt";
      case FAST_FAIL_INVALID_ARG -> "Invalid parameter";
      case FAST_FAIL_FATAL_APP_EXIT -> "Aborted";
      case FAST_FAIL_RANGE_CHECK_FAILURE -> "Range check failed";
      case FAST_FAIL_GUARD_ICALL_CHECK_FAILURE -> "Indirect call to an invalid target";
      default -> "The program ended itself with fast-fail code " + reason;
    };
  }

  private static Fault mach(int type, int code, long address) {
    return switch (type) {
      case EXC_BAD_ACCESS ->
          switch (code) {
            case KERN_INVALID_ADDRESS -> badAccess("the address is not mapped", address);
            case KERN_PROTECTION_FAILURE ->
                badAccess("the memory's protection forbids the access", address);
            case EXC_I386_GPFLT -> badAccess("an impossible address or a misaligned access", null);
            default -> badAccess("code " + code, address);
          };
      case EXC_BAD_INSTRUCTION -> new Fault("EXC_BAD_INSTRUCTION", "Illegal instruction");
      case EXC_ARITHMETIC -> new Fault("EXC_ARITHMETIC", "Arithmetic error");
      case EXC_SOFTWARE ->
          code == EXC_UNIX_ABORT
              ? new Fault("SIGABRT", "Aborted")
              : new Fault("EXC_SOFTWARE", "Stopped by a signal or an uncaught exception");
      case EXC_BREAKPOINT -> new Fault("EXC_BREAKPOINT", "Breakpoint or trap instruction");
      case EXC_CRASH -> new Fault("EXC_CRASH", "Aborted or killed");
      case EXC_RESOURCE -> new Fault("EXC_RESOURCE", "A limit on resources was reached");
      case EXC_GUARD -> new Fault("EXC_GUARD", "A guarded resource was misused");
      default -> unknown(type);
    };
  }

  /** Of the signals that dump core, macOS numbers three differently from Linux. */
  private static @Nullable Fault macSignal(int signal) {
    return switch (signal) {
      case MAC_SIGEMT -> new Fault("SIGEMT", "Emulator trap");
      case MAC_SIGBUS -> LinuxSignals.fault(LinuxSignals.SIGBUS);
      case MAC_SIGSYS -> LinuxSignals.fault(LinuxSignals.SIGSYS);
      default -> LinuxSignals.fault(signal);
    };
  }

  private static Fault badAccess(String why, @Nullable Long address) {
    return new Fault("EXC_BAD_ACCESS", "Bad memory access: " + why, address, null);
  }

  private static Fault unknown(int code) {
    String name = "0x" + Integer.toHexString(code).toUpperCase(Locale.ROOT);
    return new Fault(name, "Unhandled exception " + name);
  }
}
