package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.RecipeCompilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.versions.ToolchainSearch;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.issue.CodeFile;
import dev.inquest.issue.FileType;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Runs an issue's recipes on versions. Each pair is run once, and any failure is noted as bad. */
final class RecipeRunner {
  private final Prober prober;
  private final Toolchains toolchains;

  private final List<IssueRecipe> recipes;
  private final boolean sandboxed;
  private final Map<IssueRecipe, Failing> programs = new ConcurrentHashMap<>();
  private final List<Toolchain> fetched = new CopyOnWriteArrayList<>();
  private final Map<IssueRecipe, Path> folders = new ConcurrentHashMap<>();

  RecipeRunner(Prober prober, Toolchains toolchains, List<IssueRecipe> recipes, boolean sandboxed) {
    this.prober = prober;
    this.toolchains = toolchains;
    this.recipes = recipes;
    this.sandboxed = sandboxed;
  }

  Prober prober() {
    return prober;
  }

  List<IssueRecipe> recipes() {
    return recipes;
  }

  static Compiler compiler(IssueRecipe recipe) {
    return Compiler.named(recipe.command().program()).orElseThrow();
  }

  void add(Toolchain toolchain) {
    fetched.add(toolchain);
  }

  /** One of each version that could run a recipe, oldest first. */
  List<Toolchain> versions(IssueRecipe recipe) {
    return versions(
        Stream.concat(toolchains.of(compiler(recipe)).stream(), fetched.stream()), recipe);
  }

  static List<Toolchain> versions(Stream<Toolchain> all, IssueRecipe recipe) {
    Compiler compiler = compiler(recipe);
    var seen = new HashSet<String>();
    return all.filter(
            one -> one.compiler() == compiler && (compiler != Compiler.GCC || suits(one, recipe)))
        .filter(one -> seen.add(one.version()))
        .sorted(Toolchain.OLDEST_FIRST)
        .toList();
  }

  private static boolean suits(Toolchain gcc, IssueRecipe recipe) {
    boolean cxx =
        recipe.files().getFirst().language() == FileType.CXX
            || recipe.command().program().endsWith("++");
    return String.valueOf(gcc.target()).startsWith(Host.processor())
        && (!cxx || gcc.gxx().isPresent());
  }

  VersionOutcome row(IssueRecipe recipe, Toolchain version) {
    ToolchainSearch search = search(recipe);
    Failing failing = failing(recipe, version);
    String point = version.name();
    Compilation compilation = failing.compilation();
    var others = new ArrayList<>(compilation.setup().stream().map(Compilation::toolchain).toList());
    // Without its own, clang would take another version's linker, whose crash says nothing of it.
    if (version.compiler() == Compiler.CLANG && compilation.flags().contains("-fuse-ld=lld")) {
      others.add(version.as(Compiler.LLD));
    }
    return others.stream()
        .filter(tool -> !Files.exists(Path.of(tool.program())))
        .findFirst()
        .map(
            tool ->
                search.notApplicable(
                    point, failing, "its " + tool.compiler().program() + " is not installed"))
        .orElseGet(() -> search.row(point, failing));
  }

  /** A version that passes is not applicable if it was never given what makes {@code bad} fail. */
  VersionOutcome checked(IssueRecipe recipe, VersionOutcome row, VersionOutcome bad) {
    return search(recipe).checked(row, bad, failing(recipe, bad.toolchain()));
  }

  private Failing failing(IssueRecipe recipe, Toolchain version) {
    Failing program = programs.get(recipe);
    return program != null
        ? program.with(program.compilation().on(version))
        : new Failing(compilation(recipe, version), new Oracle.AnyFailure(), 1);
  }

  /** From now on the recipe's program is built and run, and judged as {@code failing} is. */
  void judgeAsProgram(IssueRecipe recipe, Failing failing) {
    programs.put(recipe, failing);
  }

  Compilation compilation(IssueRecipe recipe, Toolchain version) {
    return RecipeCompilation.of(
        recipe, version, folders.computeIfAbsent(recipe, this::write), sandboxed);
  }

  ToolchainSearch search(IssueRecipe recipe) {
    int number = recipes.indexOf(recipe);
    return new ToolchainSearch(
        prober, toolchains, number == 0 ? "" : ", try " + (number + 1), Execution::named);
  }

  Toolchains toolchains() {
    return toolchains;
  }

  private Path write(IssueRecipe recipe) {
    String name = "try-" + (recipes.indexOf(recipe) + 1);
    try {
      for (CodeFile file : recipe.files()) {
        Files.writeString(prober.file("issue/" + name, file.name()), file.text());
      }
    } catch (IOException e) {
      throw UserError.cannot("write the issue's code", e);
    }
    return prober.run().folder().resolve("issue").resolve(name);
  }
}
