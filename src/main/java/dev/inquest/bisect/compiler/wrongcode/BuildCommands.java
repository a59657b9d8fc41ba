package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.Program;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.command.Purpose;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands that make a program of a compilation's inputs. */
public final class BuildCommands {
  /** What opt and llc write, for a C compiler to finish. */
  private static final String IR = "program.ll";

  private static final String OBJECT = "program.o";

  private BuildCommands() {}

  /** Changes a command to write the executable; opt and llc write what {@link #finishing} links. */
  public static Compilation toProgram(Compilation given) {
    Compilation rest = given.withoutOutput().without(option -> option.name().equals("-filetype"));
    return switch (given.compiler()) {
      case OPT -> rest.plus("-S", "-o", IR);
      case LLC ->
          (has(rest, "-relocation-model") ? rest : rest.plus("-relocation-model=pic"))
              .plus("-filetype=obj", "-o", OBJECT);
      default -> linking(rest).plus("-o", Program.FILE).with(given.staging().linking(true));
    };
  }

  private static Compilation linking(Compilation line) {
    if (line.compiler() == Compiler.RUSTC) {
      // conda's rustc asks for a linker that is on the PATH only in its own environment.
      return Host.CURRENT == Host.WINDOWS || has(line, "-C linker|--target")
          ? line
          : line.plus("-Clinker=cc");
    }
    boolean cxx =
        line.inputs().stream()
            .anyMatch(input -> input.word().matches(".*\\.(?:cc|cpp|cxx|c\\+\\+|C|ii)"));
    if (!cxx || has(line, "--driver-mode") || line.flags().contains("-lstdc++")) {
      return line;
    }
    // Other versions are found under the C driver's name.
    return line.compiler() == Compiler.CLANG
        ? line.plus("--driver-mode=g++")
        : line.plus("-lstdc++", "-lm");
  }

  /** The command that finishes what opt or llc wrote. */
  static Optional<Compilation> finishing(Compilation line, Toolchains toolchains) {
    if (!line.compiler().readsIr()) {
      return Optional.empty();
    }
    Optional<Toolchain> clang = toolchains.sameLlvm(line.toolchain(), Compiler.CLANG);
    Toolchain driver =
        clang
            .or(
                () ->
                    line.compiler() == Compiler.OPT
                        ? Optional.empty()
                        : Stream.concat(
                                toolchains.of(Compiler.CLANG).stream(),
                                toolchains.of(Compiler.GCC).stream())
                            .findFirst())
            .orElseThrow(
                () -> new UserError("To run IR, install clang " + line.toolchain().llvm()));
    String made = line.compiler() == Compiler.OPT ? IR : OBJECT;
    return Optional.of(
        line.byTool(driver, List.of("-w", made, "-lm", "-o", Program.FILE), Path.of(made))
            .withInputs(List.of()));
  }

  /** The same program, in the same language and for the same target, with no optimisation. */
  public static Compilation unoptimised(Compilation line) {
    Compilation rest =
        line.without(
            option ->
                option.purpose() == Purpose.BACK_END
                    || option
                        .name()
                        .matches(
                            "-O.*|-flto.*|-passes|-C"
                                + " (?:opt.level|lto|passes|mir-.*|inline.*)|.*opt-bisect-limit"));
    return switch (line.compiler()) {
      // Without optimisation rustc would also check for overflow, and so build another program.
      case RUSTC ->
          has(line, "-C debug.assertions") || !isOptimised(line)
              ? rest
              : rest.plus("-Cdebug-assertions=off");
      case OPT -> rest;
      default -> rest.plus("-O0");
    };
  }

  public static boolean isOptimised(Compilation line) {
    return line.compiler() == Compiler.LLC
        ? !line.flags().contains("-O0")
        : line.options().stream()
            .anyMatch(
                option ->
                    option.name().matches("-O.*|-passes|-flto.*|-C (?:opt.level|passes|mir-.*)")
                        && !option.text().matches(".*(?:O|level=)0"));
  }

  private static boolean has(Compilation line, String names) {
    return line.options().stream().anyMatch(option -> option.name().matches(names));
  }
}
