package dev.inquest.text.event;

import dev.inquest.text.match.Regex;

/** Lines that belong to no dialect, but mean something to several. */
public final class CommonLines {
  /** The part of an event in which a shell says that the program died. Nothing follows it. */
  public static final String SHELL = "shell";

  /** The part that is a panic of Rust. */
  public static final String PANIC = "panic";

  /** The part that every failed link has. */
  public static final String LINK = "link";

  /** The part in which a linker or its driver gives up. */
  public static final String LINK_ENDED = "link ended";

  /** The wording of a link that failed when the program was loaded. */
  public static final String LOADER = "loader";

  /** The part in which a driver says that it was the linker that died. */
  public static final String LINKER_DIED = "linker died";

  /** The part of a crash of rustc which shows that it ran as Clippy. */
  public static final String CLIPPY = "clippy";

  /** What rustc's signal handler means by a cycle, or by its note on the stack. */
  public static final String RUSTC_OVERFLOW = "rustc overflowed its stack";

  /** The detail that names the thread. Two threads that fail alike are two events. */
  public static final String THREAD = "Thread";

  /** The detail that names the function in which a handler found the program counter. */
  public static final String STOPPED_IN = "Stopped in";

  /** The detail for LLVM's last words, when the verifier's complaint is the message. */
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

  /** Whether a build is saying what another of its jobs is doing. That can come at any point. */
  public static boolean isProgress(String text) {
    return PROGRESS.isIn(text);
  }

  /** Whether what is above this line and what is below are not one piece of output. */
  public static boolean isBoundary(String text) {
    return BOUNDARY.isIn(text);
  }
}
