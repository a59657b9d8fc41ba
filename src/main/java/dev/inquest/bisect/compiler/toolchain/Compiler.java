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
  RUSTC;

  /** The kind that a program's name stands for. {@code cc} is taken for gcc until it is asked. */
  public static Optional<Compiler> named(String program) {
    return switch (Family.toolName(program)) {
      case "clang" -> Optional.of(CLANG);
      case "gcc", "cc", "c++" -> Optional.of(GCC);
      case "opt" -> Optional.of(OPT);
      case "llc" -> Optional.of(LLC);
      case "rustc" -> Optional.of(RUSTC);
      default -> Optional.empty();
    };
  }

  public String program() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean compilesC() {
    return this == CLANG || this == GCC;
  }

  public boolean readsIr() {
    return this == OPT || this == LLC;
  }
}
