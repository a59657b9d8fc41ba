package dev.inquest.bisect.compiler.toolchain;

import dev.inquest.command.Family;
import java.util.Locale;
import java.util.Optional;

/** The kinds of program whose crashes can be investigated. */
public enum Compiler {
  CLANG,
  GCC,
  OPT,
  LLC,
  LLD,
  RUSTC,
  RUSTDOC,
  CLIPPY,
  CARGO;

  /** For messages. */
  public static final String ALL =
      "clang, gcc, opt, llc, ld.lld, rustc, rustdoc, clippy-driver or cargo";

  /** The kind that a program's name stands for. {@code cc} is taken for gcc until it is asked. */
  public static Optional<Compiler> named(String program) {
    return switch (Family.toolName(program)) {
      case "clang" -> Optional.of(CLANG);
      case "gcc", "cc", "c++" -> Optional.of(GCC);
      case "opt" -> Optional.of(OPT);
      case "llc" -> Optional.of(LLC);
      case "rustc" -> Optional.of(RUSTC);
      case "lld" ->
          program.matches("(?i).*(?:link|wasm-ld|ld64)[^/\\\\]*")
              ? Optional.empty()
              : Optional.of(LLD);
      case "rustdoc" -> Optional.of(RUSTDOC);
      case "clippy-driver" -> Optional.of(CLIPPY);
      case "cargo" -> Optional.of(CARGO);
      default -> Optional.empty();
    };
  }

  public String program() {
    return switch (this) {
      case LLD -> "ld.lld";
      case CLIPPY -> "clippy-driver";
      default -> name().toLowerCase(Locale.ROOT);
    };
  }

  /** The program to name for a failure: cargo only runs the one that fails. */
  public String blamed() {
    return this == CARGO ? RUSTC.program() : program();
  }

  /** rustc, and the tools that come with it and bear its version. */
  public boolean isRust() {
    return this == RUSTC || this == RUSTDOC || this == CLIPPY || this == CARGO;
  }

  /** What the releases that differ only in their fixes share: 17 of 17.0.6, and 75 of 1.75.0. */
  public int series(String version) {
    String number =
        version.replaceFirst(isRust() ? "^1\\.(\\d{1,6}).*|.*" : "^(\\d{1,6}).*|.*", "$1");
    return number.isEmpty() ? 0 : Integer.parseInt(number);
  }

  public boolean compilesC() {
    return this == CLANG || this == GCC;
  }

  public boolean readsIr() {
    return this == OPT || this == LLC;
  }
}
