package dev.inquest.text.event;

import dev.inquest.text.match.Regex;

/**
 * Names of parts and details that several dialects share, and tests for lines that any log may
 * hold. A part is a piece of a report that an event has seen; see {@link Facts#parts}.
 */
public final class CommonLines {
  /** Part: a shell's "Segmentation fault". It is the last line of a crash. */
  public static final String SHELL = "shell";

  /** Part: a Rust panic. */
  public static final String PANIC = "panic";

  /** Part: any error of a failed link. */
  public static final String LINK = "link";

  /** Part: the last line of a failed link, such as "ld returned 1 exit status". */
  public static final String LINK_ENDED = "link ended";

  /** The linker family of errors from the dynamic loader. */
  public static final String LOADER = "loader";

  /** Part: a driver reports that the linker, and not the compiler, crashed. */
  public static final String LINKER_DIED = "linker died";

  /** Part: a note that shows that rustc ran as Clippy. */
  public static final String CLIPPY = "clippy";

  /** Added to the message when rustc's SIGSEGV handler reports a cycle or a stack overflow. */
  public static final String RUSTC_OVERFLOW = "rustc overflowed its stack";

  /** Detail: the thread's name. Two threads that fail alike are two events. */
  public static final String THREAD = "Thread";

  /** Detail: the function that a handler's {@code PC:} line names. */
  public static final String STOPPED_IN = "Stopped in";

  /** Detail: LLVM's "Broken module found", when the verifier's complaint is the message. */
  public static final String FATAL_ERROR = "Fatal error";

  /** Detail: the place in the user's source at which GCC or MSVC failed. */
  public static final String WHILE_COMPILING = "While compiling";

  /** Detail: the function that an assertion's message names. */
  public static final String IN_FUNCTION = "In function";

  private static final Regex PROGRESS =
      Regex.of(
          "^(?:\\[ *+\\d++(?:%|/\\d++| / [\\d,]++)[^\\]]{0,30}+\\]"
              + " |(?:Compiling|Checking|Fresh|Downloaded) \\S++"
              + " v\\d|(?:CC|CXX|CCLD|CXXLD|LD|AR|AS|GEN)(?: \\[M\\])? "
              + " ++\\S++$|g?make(?:\\[\\d++\\])?: (?:Entering|Leaving) )");
  private static final Regex BOUNDARY =
      Regex.of(
          "^(?:\\$ |\\((?:gdb|lldb)\\)|FAILED: |\\[\\w++\\]$|\\[?\\.\\.\\.\\]?$|#{1,3} [A-Z])");

  private CommonLines() {}

  /**
   * True for a build's progress line, such as {@code [12/90] Building…}. Parallel jobs print these
   * in the middle of a crash.
   */
  public static boolean isProgress(String text) {
    return PROGRESS.isIn(text);
  }

  /**
   * True for a line that separates two pieces of output: a prompt, "FAILED:", a heading or "[...]".
   */
  public static boolean isBoundary(String text) {
    return BOUNDARY.isIn(text);
  }
}
