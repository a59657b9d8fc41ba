package dev.inquest.bisect.compiler.local;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.CommandLines;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Invocation;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a {@link Compilation} of an issue's recipe, which is already free of foreign paths. */
public final class RecipeCompilation {
  private RecipeCompilation() {}

  /**
   * @param folder holds the recipe's files
   * @param sandboxed without it, options that can load or run code are left out
   */
  public static Compilation of(
      IssueRecipe recipe, Toolchain toolchain, Path folder, boolean sandboxed) {
    Invocation command = recipe.command();
    Compiler compiler = toolchain.compiler();
    var flags = new ArrayList<>(mode(command.program()));
    var inputs = new ArrayList<Compilation.Source>();
    List<Compilation.Source> files =
        recipe.files().stream()
            .map(
                file -> new Compilation.Source(file.name(), folder.resolve(file.name()).toString()))
            .toList();
    for (Option option : Options.parse(command)) {
      Optional<Compilation.Source> file =
          files.stream().filter(one -> option.words().equals(List.of(one.word()))).findFirst();
      if (compiler == Compiler.CARGO) {
        flags.addAll(option.words());
      } else if (file.isPresent()) {
        inputs.add(file.get());
      } else if (option.role() == Option.Role.INPUT) {
        inputs.add(Compilation.Source.made(option.words().getLast()));
      } else if (sandboxed || Hazards.of(option, compiler).isEmpty()) {
        flags.addAll(option.words());
      }
    }
    if (compiler == Compiler.CARGO) {
      String manifest = Cargo.takeManifest(flags);
      inputs.add(new Compilation.Source(manifest, folder.resolve(manifest).toString()));
    }
    if (inputs.isEmpty()) {
      throw new UserError("The command names none of the files: " + CommandLines.display(command));
    }
    // A procedural macro must be linked to be used.
    boolean links =
        compiler == Compiler.LLD
            || recipe.setup().toString().contains("proc-macro")
            || (compiler.compilesC()
                && flags.stream()
                    .noneMatch(
                        flag ->
                            flag.matches("[-/]c|-[SE]|-fsyntax-only|--precompile|--analyze|-cc1")));
    var staging =
        new Staging(
            files.stream().filter(file -> !inputs.contains(file)).toList(),
            recipe.setup(),
            List.of(),
            sandboxed,
            links);
    return new Compilation(
        toolchain,
        List.copyOf(flags),
        compiler == Compiler.CARGO ? Cargo.subcommand(flags) : List.of(),
        inputs,
        command.environment(),
        staging);
  }

  /** A toolchain is known by its C driver. */
  static List<String> mode(String program) {
    return program.endsWith("++")
        ? List.of(Compilation.AS_CXX)
        : program.equals("clang-cl") ? List.of("--driver-mode=cl") : List.of();
  }
}
