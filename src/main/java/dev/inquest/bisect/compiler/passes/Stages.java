package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.Option;
import dev.inquest.command.Purpose;
import java.util.List;
import java.util.Optional;

/** How each compiler is told to stop part of the way. */
final class Stages {
  private static final String LIMIT = "-opt-bisect-limit";

  private Stages() {}

  /** Writes the IR that the optimiser would be given. */
  static Compilation frontEnd(Compilation compilation) {
    Compilation emitting = optimiser(compilation);
    return compilation.compiler() == Compiler.RUSTC
        ? emitting
            .without(option -> option.name().equals("-C passes"))
            .plus("-Cno-prepopulate-passes")
        : emitting.plusCc1("-disable-llvm-passes");
  }

  /** Writes the IR that the back end would be given, valid or not. */
  static Compilation optimiser(Compilation compilation) {
    Compilation rest =
        compilation
            .withoutOutput()
            .without(option -> compilation.linksC() && option.purpose() == Purpose.LINKING);
    String file = Execution.OUTPUT;
    if (compilation.compiler() == Compiler.RUSTC) {
      return rest.plus("--emit=llvm-ir=" + file);
    } else if (compilation.compiler() == Compiler.OPT) {
      return rest.without(option -> option.name().matches("-verify-each|-disable-verify"))
          .plus("-disable-verify", "-S", "-o", file);
    } else if (compilation.isClangCl()) {
      return rest.plus("-clang:-S", "-clang:-emit-llvm", "-clang:-o" + file);
    } else if (compilation.isCc1()) {
      return rest.plus("-emit-llvm", "-disable-llvm-verifier", "-o", file);
    }
    return rest.without(option -> option.name().equals("-fverify-intermediate-code"))
        .plus("-S", "-emit-llvm", "-o", file);
  }

  /** Runs only the first {@code limit} optional passes, and lists them; -1 is all. */
  static Compilation limited(Compilation compilation, int limit) {
    return compilation.without(Stages::isLimit).plusLlvm(LIMIT + "=" + limit);
  }

  /** lld takes the gold plug-in's spelling too. */
  static Compilation withLtoOption(Compilation compilation, String option) {
    return compilation.plus(
        (compilation.compiler() == Compiler.LLD ? "" : "-Wl,") + "-plugin-opt=" + option);
  }

  /** Has the optimiser name each pass as it starts. */
  static Compilation listingAllPasses(Compilation compilation) {
    return switch (compilation.compiler()) {
      case OPT -> compilation.plus("-debug-pass-manager");
      case CLANG -> compilation.plusCc1("-fdebug-pass-manager");
      default -> compilation.plus("-Zprint-llvm-passes").unstable();
    };
  }

  /** Only compiles the input of a command that links. Other operands, whose name is "", go. */
  static Compilation withoutLinking(Compilation compilation) {
    return compilation
        .without(
            option -> option.purpose() == Purpose.LINKING || option.name().matches("-o|-fuse-ld|"))
        .plus("-c")
        .with(compilation.staging().linking(false));
  }

  /** The limit that the command sets itself, or -1. */
  static int ownLimit(Compilation compilation) {
    return compilation.options().stream()
        .filter(option -> isLimit(option) && String.valueOf(option.value()).matches("\\d{1,9}"))
        .map(option -> Integer.parseInt(String.valueOf(option.value())))
        .findFirst()
        .orElse(-1);
  }

  /** Some back ends crash on debug information just because passes were skipped. */
  static Compilation withoutDebugInfo(Compilation compilation) {
    return compilation.without(option -> option.purpose() == Purpose.DEBUG_INFO);
  }

  /** rustc numbers the passes of all its units together, in the order in which threads run them. */
  static Compilation inOneUnit(Compilation compilation) {
    return compilation
        .without(option -> option.name().matches("-C (?:codegen.units|incremental)"))
        .plus("-Ccodegen-units=1");
  }

  /** The options that the compiler passes on to LLVM, as opt and llc take them. */
  static List<String> llvmOptions(Compilation compilation) {
    return compilation.options().stream()
        .filter(
            option ->
                compilation.compiler().readsIr()
                    ? option.purpose() == Purpose.TARGET
                        || (option.purpose() == Purpose.BACK_END && option.value() != null)
                    : option.name().matches(".*(?:-mllvm|llvm-args) -.*"))
        .filter(option -> !isLimit(option))
        .map(
            option ->
                option.name().substring(option.name().lastIndexOf(' ') + 1)
                    + (option.value() == null ? "" : "=" + option.value()))
        .toList();
  }

  /** One of 0, 1, 2, 3, s and z. */
  static String level(Compilation compilation) {
    Optional<Option> last =
        compilation.options().reversed().stream()
            .filter(option -> option.name().matches("-O.?|-C opt.level"))
            .findFirst();
    if (last.isEmpty()) {
      return "0";
    }
    String value = last.get().value() != null ? last.get().value() : last.get().name().substring(2);
    return switch (value) {
      case "0", "1", "2", "3", "s", "z" -> value;
      case "" -> compilation.compiler() == Compiler.RUSTC ? "3" : "1";
      case "g" -> "1";
      case "d" -> "0";
      default -> "3";
    };
  }

  private static boolean isLimit(Option option) {
    return option.name().endsWith(LIMIT);
  }
}
