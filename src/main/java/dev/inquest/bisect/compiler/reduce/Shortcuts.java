package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Large steps on IR that are tried before llvm-reduce's small ones, and the tidying after them. */
final class Shortcuts {
  private static final int MOST_FUNCTIONS = 8;
  private static final int MOST_JOINS = 20;
  private static final int OUTPUT_READ = 20_000;

  private final Best best;
  private final Optional<Path> opt;
  private final Optional<Path> extract;

  Shortcuts(Best best, Toolchains toolchains) {
    this.best = best;
    var toolchain = best.failing.compilation().toolchain();
    opt = toolchains.tool(toolchain, "opt");
    extract = toolchains.tool(toolchain, "llvm-extract");
  }

  /** {@code output} is the failure's, which most often names the function that it is about. */
  void first(String output, RunningProbe attempt) throws IOException {
    String said =
        output
            .substring(0, Math.min(output.length(), OUTPUT_READ))
            .replaceAll("(?m)^.*Program arguments.*$", "");
    List<String> named =
        IrText.functions(best.text()).stream()
            .filter(
                name ->
                    name.length() > 8
                        ? said.contains(name)
                        : said.matches("(?s).*(?:[@\"]|function:? )\\Q" + name + "\\E\\b.*"))
            .limit(MOST_FUNCTIONS)
            .map(name -> "-func=" + name)
            .toList();
    if (!named.isEmpty() && !through(extract, named, attempt)) {
      var withCallees = new ArrayList<>(named);
      withCallees.add("-recursive");
      through(extract, withCallees, attempt);
    }
    if (best.text().contains("!DICompileUnit")) {
      through(opt, List.of("-strip-debug", "-passes=verify"), attempt);
    }
    eitherOrBoth(IrText::withoutMetadata, IrText::withoutHints, attempt);
  }

  /** Old versions of llvm-reduce leave dead code, and chains of empty blocks. */
  void between(RunningProbe attempt) throws IOException {
    for (String passes :
        List.of(
            "function(simplifycfg)",
            "function(instsimplify,adce),globaldce,strip-dead-prototypes")) {
      through(opt, List.of("-passes=" + passes), attempt);
    }
  }

  void last(RunningProbe attempt) throws IOException {
    eitherOrBoth(IrText::withoutComments, IrText::withoutUnusedDeclarations, attempt);
    for (UnaryOperator<String> join :
        IrText.blockJoins(best.text()).stream().limit(MOST_JOINS).toList()) {
      edit(join, attempt);
    }
    eitherOrBoth(IrText::withoutDirectives, IrText::withShortNames, attempt);
  }

  private void eitherOrBoth(
      UnaryOperator<String> one, UnaryOperator<String> other, RunningProbe attempt)
      throws IOException {
    if (!edit(text -> other.apply(one.apply(text)), attempt) && !edit(one, attempt)) {
      edit(other, attempt);
    }
  }

  private boolean edit(UnaryOperator<String> change, RunningProbe attempt) throws IOException {
    return best.offer(change.apply(best.text()).getBytes(ISO_8859_1), attempt);
  }

  private boolean through(Optional<Path> tool, List<String> arguments, RunningProbe attempt)
      throws IOException {
    if (tool.isEmpty()) {
      return false;
    }
    try (Scratch scratch = best.prober.scratch()) {
      scratch.copy(best.file, "in.ll");
      var words = new ArrayList<>(List.of(tool.get().toString(), "in.ll", "-S", "-o", "out.ll"));
      words.addAll(arguments);
      var launch =
          scratch.confine(
              Processes.command(words), best.failing.compilation().environment(), false);
      return attempt.run(launch.timeLimit(best.prober.timeLimit())).succeeded()
          && best.offer(
              IrText.withoutComments(
                      Files.readString(scratch.folder().resolve("out.ll"), ISO_8859_1))
                  .getBytes(ISO_8859_1),
              attempt);
    }
  }
}
