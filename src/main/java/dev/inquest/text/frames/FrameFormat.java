package dev.inquest.text.frames;

/** The ways in which frames are printed, and what each means by an address. */
public enum FrameFormat {
  LLVM(Addresses.RETURN),
  GDB(Addresses.FIRST_EXACT),
  LLDB(Addresses.FIRST_EXACT),
  /** systemd-coredump and eu-stack. */
  ELFUTILS(Addresses.FIRST_EXACT),
  SANITIZER(Addresses.STEPPED_BACK),
  VALGRIND(Addresses.STEPPED_BACK),
  RUST(Addresses.RETURN),
  /** {@code backtrace_symbols} and its imitations. */
  GLIBC(Addresses.RETURN),
  /** Apple's columns, which LLVM also uses when it has no symbolizer. */
  COLUMNS(Addresses.FIRST_EXACT),
  /** glog, absl and folly. */
  GLOG(Addresses.RETURN),
  GCC(Addresses.STEPPED_BACK),
  /** Boost's and the standard library's stacktrace. */
  STACKTRACE(Addresses.RETURN),
  WINDOWS(Addresses.FIRST_EXACT),
  JVM(Addresses.FIRST_EXACT),
  ANDROID(Addresses.STEPPED_BACK),
  /** Its frames say which addresses are return addresses. */
  SWIFT(Addresses.STEPPED_BACK),
  /** Symbolizer markup, which says so too. */
  MARKED(Addresses.STEPPED_BACK),
  /** No known tool's, such as frames that someone trimmed by hand. */
  LOOSE(Addresses.FIRST_EXACT);

  private enum Addresses {
    /** The program walked its own stack, so each address is the one after a call. */
    RETURN,
    /** The program was stopped, and the first address is that of the instruction it stopped at. */
    FIRST_EXACT,
    /** The tool has already moved each address into its call. */
    STEPPED_BACK
  }

  private final Addresses addresses;

  FrameFormat(Addresses addresses) {
    this.addresses = addresses;
  }

  /**
   * True if a frame's address is a return address, so that a lookup must step back into the call.
   * {@code innermost} holds for the first frame and those inlined into it.
   */
  public boolean isReturnAddress(boolean innermost) {
    return addresses == Addresses.RETURN || (addresses == Addresses.FIRST_EXACT && !innermost);
  }
}
