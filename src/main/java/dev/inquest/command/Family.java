package dev.inquest.command;

import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Programs that share a way of writing options. */
public enum Family {
  CLANG("cc"),
  GCC("cc"),
  /** MSVC's compiler, and clang-cl. */
  CL("cl"),
  OPT("llvm"),
  LLC("llvm"),
  RUSTC("rustc"),
  SWIFT("swift"),
  /** GNU ld, gold, lld, mold and Apple's ld. */
  LINKER("ld"),
  /** link.exe and lld-link. */
  MSVC_LINKER("link"),
  CMAKE("cmake"),
  CONFIGURE("configure"),
  /** make, ninja, cargo, x.py and their like. */
  BUILD("build"),
  OTHER("build");

  private static final Pattern SUFFIXES = Pattern.compile("(?:-(?:mp-)?[\\d.]{1,12})?(?:\\.exe)?$");
  private static final Pattern CROSS_TOOL =
      Pattern.compile(
          "(?:[\\w.]++-){2,4}(gcc|g\\+\\+|cc|c\\+\\+|gfortran|clang|clang\\+\\+|ld(?:\\.\\w++)?)");

  final String table;

  Family(String table) {
    this.table = table;
  }

  public static Family of(Invocation command) {
    Family family = of(command.program());
    List<String> arguments = command.arguments();
    if (family == CL && arguments.contains("-cc1")) {
      return CLANG;
    }
    return family == CLANG && arguments.contains("--driver-mode=cl") ? CL : family;
  }

  static Family of(String program) {
    String name = baseName(program);
    if (name.equals("clang-cl") || name.equals("lld-link")) {
      return name.equals("clang-cl") ? CL : MSVC_LINKER;
    }
    return switch (toolName(program)) {
      case "clang", "flang", "emcc", "em++", "icx", "icpx", "hipcc" -> CLANG;
      case "gcc", "cc", "c++", "nvcc" -> GCC;
      case "cl" -> CL;
      case "opt", "mlir-opt", "llvm-as", "llvm-link", "llvm-reduce", "llvm-mc", "lli" -> OPT;
      case "llc" -> LLC;
      case "rustc", "rustdoc", "clippy-driver" -> RUSTC;
      case "swift" -> SWIFT;
      case "ld", "gold", "lld", "mold" -> LINKER;
      case "link" -> MSVC_LINKER;
      case "cmake" -> CMAKE;
      case "configure" -> CONFIGURE;
      case "make", "gmake", "ninja", "cargo", "x.py", "x", "bazel", "meson", "msbuild" -> BUILD;
      case "xcodebuild", "clang-tidy", "clangd", "clang-format", "valgrind", "gdb", "lldb" -> BUILD;
      default -> OTHER;
    };
  }

  /**
   * A program's name without folder, target, version or variant: {@code gcc} for {@code g++-12}.
   */
  public static String toolName(String program) {
    String name = baseName(program);
    return switch (name) {
      case "clang++", "clang-cl", "clang-cpp" -> "clang";
      case "flang-new" -> "flang";
      case "g++", "gfortran", "xgcc", "xg++", "cc1", "cc1plus", "lto1", "f951" -> "gcc";
      case "swiftc", "swift-frontend" -> "swift";
      case "ld.lld", "ld64.lld", "lld-link", "wasm-ld", "rust-lld" -> "lld";
      case "ld.bfd", "ld64" -> "ld";
      case "ld.gold" -> "gold";
      case "ld.mold" -> "mold";
      default -> name;
    };
  }

  private static String baseName(String program) {
    String file = ForeignPaths.fileName(program).toLowerCase(Locale.ROOT);
    if (file.indexOf('-') < 0) {
      return Strings.CS.removeEnd(file, ".exe");
    }
    String name = SUFFIXES.matcher(file).replaceFirst("");
    Matcher cross = CROSS_TOOL.matcher(name);
    return cross.matches() ? cross.group(1) : name;
  }
}
