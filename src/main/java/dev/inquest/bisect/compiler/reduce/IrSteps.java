package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Large steps on IR that are tried before llvm-reduce's small ones, and the tidying after them. */
final class IrSteps {
  private static final int MOST_FUNCTIONS = 8;

  /** A name this short also occurs in prose, so it counts only after @, a quote or "function". */
  private static final int SHORT_NAME = 8;

  private static final int MOST_JOINS = 20;
  private static final int OUTPUT_READ = 20_000;

  private final BestSoFar best;
  private final Optional<Path> opt;
  private final Optional<Path> extract;

  IrSteps(BestSoFar best, Toolchains toolchains) {
    this.best = best;
    var toolchain = best.criterion.failing().compilation().toolchain();
    opt = toolchains.tool(toolchain, "opt");
    extract = toolchains.tool(toolchain, "llvm-extract");
  }

  /**
   * Extracts the functions that the crash names, then strips debug info, metadata and attributes.
   */
  void first(RunningProbe running) throws IOException {
    String output =
        best.criterion.failing().hangs() ? "" : best.criterion.test(best.text(), running).output();
    String said =
        output
            .substring(0, Math.min(output.length(), OUTPUT_READ))
            .replaceAll("(?m)^.*Program arguments.*$", "");
    List<String> named =
        IrCuts.functions(best.text()).stream()
            .filter(
                name ->
                    name.length() > SHORT_NAME
                        ? said.contains(name)
                        : said.matches(
                            "(?s).*(?:[@\"]|function:? )" + Pattern.quote(name) + "\\b.*"))
            .limit(MOST_FUNCTIONS)
            .map(name -> "-func=" + name)
            .toList();
    if (!named.isEmpty() && !through(extract, named, running)) {
      var withCallees = new ArrayList<>(named);
      withCallees.add("-recursive");
      through(extract, withCallees, running);
    }
    if (best.text().contains("!DICompileUnit")) {
      through(opt, List.of("-strip-debug", "-passes=verify"), running);
    }
    eitherOrBoth(IrCuts::withoutMetadata, IrCuts::withoutHints, running);
    edit(IrCuts::withoutGroups, running);
  }

  /** Old versions of llvm-reduce leave dead code, and chains of empty blocks. */
  void between(RunningProbe running) throws IOException {
    for (String passes :
        List.of(
            "function(simplifycfg)",
            "function(instsimplify,adce),globaldce,strip-dead-prototypes")) {
      through(opt, List.of("-passes=" + passes), running);
    }
  }

  /** Removes comments, unused declarations, attributes and target features; shortens names. */
  void last(RunningProbe running) throws IOException {
    eitherOrBoth(IrCuts::withoutComments, IrCuts::withoutUnusedDeclarations, running);
    for (UnaryOperator<String> join :
        IrCuts.blockJoins(best.text()).stream().limit(MOST_JOINS).toList()) {
      edit(join, running);
    }
    eitherOrBoth(IrCuts::withoutDirectives, IrCuts::withShortNames, running);
    prune(IrCuts::attributes, IrCuts::withoutAttributes, running);
    prune(IrCuts::features, IrCuts::withoutFeatures, running);
  }

  /** Removes as many of the parts as it can, halving a batch that is needed. */
  private void prune(
      Function<String, List<String>> parts,
      BiFunction<String, List<String>, String> without,
      RunningProbe running)
      throws IOException {
    var batches = new ArrayDeque<>(List.of(parts.apply(best.text())));
    for (List<String> next; (next = batches.poll()) != null; ) {
      List<String> batch = next;
      if (!edit(text -> without.apply(text, batch), running) && batch.size() > 1) {
        batches.push(batch.subList(batch.size() / 2, batch.size()));
        batches.push(batch.subList(0, batch.size() / 2));
      }
    }
  }

  private void eitherOrBoth(
      UnaryOperator<String> one, UnaryOperator<String> other, RunningProbe running)
      throws IOException {
    if (!edit(text -> other.apply(one.apply(text)), running) && !edit(one, running)) {
      edit(other, running);
    }
  }

  private boolean edit(UnaryOperator<String> change, RunningProbe running) throws IOException {
    return best.offer(change.apply(best.text()), running);
  }

  /** Offers what an LLVM tool makes of the best so far. */
  private boolean through(Optional<Path> tool, List<String> arguments, RunningProbe running)
      throws IOException {
    if (tool.isEmpty()) {
      return false;
    }
    try (Scratch scratch = best.criterion.prober().scratch()) {
      best.copyTo(scratch, "in.ll");
      var words = new ArrayList<>(List.of(tool.get().toString(), "in.ll", "-S", "-o", "out.ll"));
      words.addAll(arguments);
      var launch =
          scratch.confine(Processes.command(words), best.criterion.failing().compilation(), false);
      return running.run(launch.timeLimit(best.criterion.prober().timeLimit())).succeeded()
          && best.offer(
              IrCuts.withoutComments(
                  Files.readString(scratch.folder().resolve("out.ll"), ISO_8859_1)),
              running);
    }
  }
}
