package dev.inquest.dump.minidump;

import java.util.Arrays;
import java.util.Optional;

/** Windows' exception codes, under the names that debuggers print. Most are from ntstatus.h. */
enum WindowsStatus {
  EXCEPTION_ACCESS_VIOLATION(0xc0000005, "Access violation"),
  EXCEPTION_IN_PAGE_ERROR(0xc0000006, "A page could not be loaded"),
  EXCEPTION_GUARD_PAGE(0x80000001, "Guard page touched"),
  EXCEPTION_DATATYPE_MISALIGNMENT(0x80000002, "Misaligned access"),
  EXCEPTION_BREAKPOINT(0x80000003, "Breakpoint or trap instruction"),
  EXCEPTION_SINGLE_STEP(0x80000004, "Single step or hardware breakpoint"),
  STATUS_FATAL_APP_EXIT(0x40000015, "Aborted"),
  EXCEPTION_INVALID_HANDLE(0xc0000008, "Invalid handle"),
  STATUS_INVALID_PARAMETER(0xc000000d, "Invalid parameter"),
  STATUS_NO_MEMORY(0xc0000017, "Out of memory"),
  EXCEPTION_ILLEGAL_INSTRUCTION(0xc000001d, "Illegal instruction"),
  EXCEPTION_NONCONTINUABLE_EXCEPTION(0xc0000025, "The program could not go on"),
  EXCEPTION_ARRAY_BOUNDS_EXCEEDED(0xc000008c, "Index out of bounds"),
  EXCEPTION_FLT_DIVIDE_BY_ZERO(0xc000008e, "Floating-point division by zero"),
  EXCEPTION_FLT_INVALID_OPERATION(0xc0000090, "Invalid floating-point operation"),
  EXCEPTION_FLT_OVERFLOW(0xc0000091, "Floating-point overflow"),
  EXCEPTION_INT_DIVIDE_BY_ZERO(0xc0000094, "Integer division by zero"),
  EXCEPTION_INT_OVERFLOW(0xc0000095, "Integer overflow"),
  EXCEPTION_PRIV_INSTRUCTION(0xc0000096, "Privileged instruction"),
  EXCEPTION_STACK_OVERFLOW(0xc00000fd, "Stack overflow"),
  STATUS_DLL_NOT_FOUND(0xc0000135, "A DLL was not found"),
  STATUS_HEAP_CORRUPTION(0xc0000374, "The heap is corrupt"),
  STATUS_STACK_BUFFER_OVERRUN(0xc0000409, "Stack buffer overrun"),
  STATUS_INVALID_CRUNTIME_PARAMETER(0xc0000417, "Invalid parameter to the C runtime"),
  STATUS_ASSERTION_FAILURE(0xc0000420, "Assertion failure"),
  EXCEPTION_CLR(0xe0434352, "Unhandled .NET exception"),
  EXCEPTION_CPP(0xe06d7363, "Unhandled C++ exception");

  private static final int STATUS_WX86_BREAKPOINT = 0x4000001f;
  private static final int CHROMIUM_OUT_OF_MEMORY = 0xe0000008;

  final String meaning;
  private final int code;

  WindowsStatus(int code, String meaning) {
    this.code = code;
    this.meaning = meaning;
  }

  static Optional<WindowsStatus> of(int code) {
    return switch (code) {
      case STATUS_WX86_BREAKPOINT -> Optional.of(EXCEPTION_BREAKPOINT);
      case CHROMIUM_OUT_OF_MEMORY -> Optional.of(STATUS_NO_MEMORY);
      default -> Arrays.stream(values()).filter(status -> status.code == code).findFirst();
    };
  }
}
