package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.Subsets;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.PassAtFault.Stage;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.Exit;
import dev.inquest.text.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Disables passes one at a time to see which fixes wrong code, where there is no -opt-bisect-limit:
 * in GCC, and in rustc's MIR optimiser. Such a pass may be at fault, or may only expose the bug.
 */
record PassSwitches(PassProbes probes, ResultBuilder answer, Failing failing) {
  private static final Pattern GCC_PASS =
      Pattern.compile("(?m)^( *(?:tree|ipa|rtl)-\\S+)\\s*:\\s*ON\\s*$");
  private static final Pattern GCC_FUNCTION =
      Pattern.compile("(?m)^\\s*\\.type\\s+([\\w$]+)[\\w.$]*, [@%]function");
  private static final Pattern MIR_DUMP =
      Pattern.compile("\\.\\d[\\d-]*\\.([A-Z][\\w-]*)\\.after\\.mir$");

  /** The function, if one was found. */
  record Found(PassResult result, @Nullable String function) {}

  /** {@code alone} compiles only the miscompiled file. */
  Found ofGcc(Compilation alone) {
    List<String> tree =
        learn(
            "GCC's passes",
            running ->
                found(
                    GCC_PASS,
                    probes
                        .prober
                        .execution(Stages.withoutLinking(alone).plus("-fdump-passes"))
                        .run(running)
                        .output()));
    List<String> curing =
        innermost(
            tree,
            curing(
                tree.stream().map(String::strip).toList(),
                pass -> failing.compilation().plus("-fdisable-" + pass)));
    return new Found(
        result(Stage.AFTER_FRONT_END, curing, pass -> "-fdisable-" + pass),
        curing.isEmpty() ? null : function(alone, curing.getLast()));
  }

  /**
   * Switching off a pass such as tree-loop also switches off those that GCC lists indented under
   * it.
   */
  static List<String> innermost(List<String> tree, List<String> curing) {
    ToIntFunction<String> depth = line -> line.length() - line.stripLeading().length();
    return IntStream.range(0, tree.size())
        .filter(at -> curing.contains(tree.get(at).strip()))
        .filter(
            at ->
                tree.stream()
                    .skip(at + 1L)
                    .takeWhile(line -> depth.applyAsInt(line) > depth.applyAsInt(tree.get(at)))
                    .noneMatch(line -> curing.contains(line.strip())))
        .mapToObj(at -> tree.get(at).strip())
        .toList();
  }

  Found ofMir() {
    Compilation line = failing.compilation().unstable();
    List<String> passes = learn("rustc's MIR passes", running -> mirPasses(line, running));
    List<String> curing = curing(passes, pass -> line.plus("-Zmir-enable-passes=-" + pass));
    return new Found(
        result(Stage.MIR_OPTIMISER, curing, pass -> "-Zmir-enable-passes=-" + pass), null);
  }

  private List<String> curing(List<String> passes, Function<String, Compilation> without) {
    List<Boolean> cured =
        probes.prober.each(
            passes, pass -> probes.passes("without " + pass, failing.with(without.apply(pass))));
    return IntStream.range(0, passes.size()).filter(cured::get).mapToObj(passes::get).toList();
  }

  private PassResult result(Stage stage, List<String> curing, UnaryOperator<String> option) {
    if (curing.size() == 1) {
      PassResult.on(answer, PassAtFault.wrongCode(stage, new Pass(0, curing.getFirst(), ""), null));
      return PassResult.found(
          answer.remark(Remark.Kind.CURED_BY, option.apply(curing.getFirst())), Optional.empty());
    }
    answer.add(PassAtFault.wrongCode(stage, null, null)).candidates(curing);
    return curing.isEmpty()
        ? PassResult.unsure(answer, null, Remark.Kind.NO_SWITCH_CURES)
        : PassResult.unsure(
            answer,
            null,
            Remark.Kind.CURED_BY_ANY,
            curing.stream().map(option).collect(Collectors.joining(", ")));
  }

  /** GCC can switch a pass off for some functions only. */
  private @Nullable String function(Compilation alone, String pass) {
    Path assembly = probes.file("program.s");
    probes.capture(
        "write the assembly",
        Failing.not(Stages.withoutLinking(alone).plus("-S", "-o", Execution.OUTPUT)),
        assembly);
    List<String> all =
        learn(
            "the functions",
            _ ->
                found(
                    GCC_FUNCTION,
                    Files.exists(assembly)
                        ? Document.open("program.s", assembly).text(0, assembly.toFile().length())
                        : ""));
    Predicate<List<String>> cures =
        some ->
            !some.isEmpty()
                && probes.passes(
                    "without " + pass + " in " + String.join(",", some),
                    failing.with(
                        failing
                            .compilation()
                            .plus("-fdisable-" + pass + "=" + String.join(",", some))));
    List<String> needed = cures.test(all) ? Subsets.smallest(all, _ -> true, cures) : List.of();
    return needed.size() == 1 ? needed.getFirst() : null;
  }

  /** rustc lists its passes nowhere but in the names of its dumps. */
  private List<String> mirPasses(Compilation line, RunningProbe running) {
    var names = new TreeMap<String, String>();
    Compilation dumping = Stages.optimiser(line).plus("-Zdump-mir=main", "-Zdump-mir-dir=.");
    Function<Scratch, List<Probe.Step>> listing =
        scratch ->
            List.of(
                new Probe.Step(
                    "listing",
                    _ -> {
                      for (String file :
                          Objects.requireNonNullElse(
                              scratch.folder().toFile().list(), new String[0])) {
                        MIR_DUMP
                            .matcher(file)
                            .results()
                            .forEach(
                                dump -> names.put(file.substring(dump.start()), dump.group(1)));
                      }
                      return new Exit(0, false, "", false, 0);
                    }));
    probes.prober.execution(dumping).judge(dumping, listing, new Oracle.NoFailure(), 1, running);
    return names.values().stream().distinct().toList();
  }

  private List<String> learn(String key, Function<RunningProbe, List<String>> work) {
    return probes.prober.run().learnList(key, work);
  }

  private static List<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).distinct().toList();
  }
}
