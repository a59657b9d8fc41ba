package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.platform.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One of the user's reducers, and how to call it. */
sealed interface Reducer {
  String name();

  List<String> command(Path test, String input, int jobs);

  static boolean isIr(Compilation compilation) {
    return compilation.compiler().readsIr() || compilation.input().word().matches(".*\\.(?:ll|bc)");
  }

  static Optional<Reducer> suitedTo(Compilation compilation, Toolchains toolchains) {
    if (isIr(compilation)) {
      return toolchains
          .tool(compilation.toolchain(), "llvm-reduce")
          .map(program -> new LlvmReduce(program, compilation.toolchain().llvm(), false));
    }
    return Processes.find("cvise")
        .map(program -> new CVise(program, compilation.compiler() != Compiler.RUSTC));
  }

  static String whatToInstall(Compilation compilation) {
    int llvm = compilation.toolchain().llvm();
    return isIr(compilation)
        ? "llvm-reduce of LLVM " + llvm + " (the package llvm-" + llvm + ")"
        : "C-Vise (the package cvise)";
  }

  /**
   * @param coarse whether it only takes code away. Its other passes spend tests on every operand,
   *     which is wasted on code that is about to go.
   */
  record LlvmReduce(Path program, int version, boolean coarse) implements Reducer {
    @Override
    public String name() {
      return coarse ? "llvm-reduce's coarse passes" : "llvm-reduce";
    }

    LlvmReduce coarser() {
      return new LlvmReduce(program, version, true);
    }

    /** One round at a time: whether another is worth its cost is decided in between. */
    @Override
    public List<String> command(Path test, String input, int jobs) {
      var words =
          new ArrayList<>(
              List.of(program.toString(), "--test=" + test, input, "-o", "result-" + input));
      if (coarse) {
        String branches =
            version >= 16
                ? "simplify-conditionals-true,simplify-conditionals-false,unreachable-basic-blocks,"
                : "";
        words.add("--delta-passes=function-bodies," + branches + "basic-blocks,instructions");
      }
      if (version >= 14) {
        words.addAll(
            List.of("--max-pass-iterations=1", "-x=" + (input.endsWith(".mir") ? "mir" : "ir")));
      }
      if (version >= 15 && !input.endsWith(".mir")) {
        words.addAll(List.of("-j", String.valueOf(jobs)));
      }
      return words;
    }
  }

  record CVise(Path program, boolean readsC) implements Reducer {
    @Override
    public String name() {
      return "cvise";
    }

    @Override
    public List<String> command(Path test, String input, int jobs) {
      var words =
          new ArrayList<>(
              List.of(
                  program.toString(),
                  "--n",
                  String.valueOf(jobs),
                  "--tidy",
                  "--shaddap",
                  "--skip-key-off"));
      if (!readsC) {
        words.add("--not-c");
      }
      words.addAll(List.of(test.toString(), input));
      return words;
    }
  }
}
