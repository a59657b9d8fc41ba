package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A reducer that the user has installed, and how to call it. */
sealed interface ExternalReducer {
  String name();

  /** How much a round tries. */
  enum Depth {
    /** Only deletes functions, blocks and instructions. */
    COARSE(" (deletions only)"),
    /** Also sets operands to zero, which leaves more code dead. */
    QUICK(" (cheap passes)"),
    WHOLE("");

    final String words;

    Depth(String words) {
      this.words = words;
    }
  }

  List<String> command(Path test, String input, int jobs, Depth depth);

  /**
   * The best first. Old versions of llvm-reduce crash on some IR, and the next version most often
   * writes IR that the old compiler still reads.
   */
  static List<ExternalReducer> forIr(Compilation compilation, Toolchains toolchains) {
    Toolchain own = compilation.toolchain();
    Stream<Toolchain> next =
        toolchains.of(Compiler.OPT).stream().filter(opt -> opt.llvm() > own.llvm()).limit(1);
    return Stream.concat(Stream.of(own), next)
        .flatMap(
            toolchain ->
                toolchains.tool(toolchain, "llvm-reduce").stream()
                    .<ExternalReducer>map(program -> new LlvmReduce(program, toolchain.llvm())))
        .toList();
  }

  static Optional<ExternalReducer> cvise(Compilation compilation) {
    return Processes.find("cvise")
        .map(program -> new CVise(program, !compilation.compiler().isRust()));
  }

  default String whyGaveUp(Exit exit) {
    if (exit.crash(Host.CURRENT) != null) {
      return "it crashed";
    }
    // Its first test is not of the file, but of the module as it writes that out again.
    return exit.output().contains("isn't interesting")
        ? "once it has read and written the input, that no longer fails in the same way or is no"
            + " longer valid"
        : Exits.firstError(exit);
  }

  record LlvmReduce(Path program, int version) implements ExternalReducer {
    @Override
    public String name() {
      return "llvm-reduce " + version;
    }

    /** One round at a time: whether another is worth its cost is decided in between. */
    @Override
    public List<String> command(Path test, String input, int jobs, Depth depth) {
      var words =
          new ArrayList<>(
              List.of(program.toString(), "--test=" + test, input, "-o", "result-" + input));
      if (depth != Depth.WHOLE) {
        String branches =
            version >= 16
                ? "simplify-conditionals-true,simplify-conditionals-false,unreachable-basic-blocks,"
                : "";
        String constants =
            depth == Depth.QUICK && version >= 14
                ? ",operands-zero,instructions,functions,arguments"
                : "";
        words.add(
            "--delta-passes=function-bodies," + branches + "basic-blocks,instructions" + constants);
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

  record CVise(Path program, boolean readsC) implements ExternalReducer {
    @Override
    public String name() {
      return "cvise";
    }

    @Override
    public List<String> command(Path test, String input, int jobs, Depth depth) {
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
