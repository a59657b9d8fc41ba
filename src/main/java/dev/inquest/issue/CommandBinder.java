package dev.inquest.issue;

import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites a reported command to use the files that the report shows. */
final class CommandBinder {
  private final Project project;
  private final List<CodeFile> sources = new ArrayList<>();
  private final List<Invocation> setup = new ArrayList<>();
  private final Set<String> made = new HashSet<>();
  private boolean substituted;

  private CommandBinder(Project project) {
    this.project = project;
  }

  /** Empty if the command is about other files than the project's main one. */
  static Optional<DraftRecipe> bind(Project project, ReportedCommand reported, String program) {
    var binder = new CommandBinder(project);
    // Cargo's own line for clippy is "clippy-driver /path/to/rustc ARGUMENTS".
    List<String> words = reported.command().arguments();
    if (!words.isEmpty() && Programs.plain(words.getFirst()).equals("rustc")) {
      words = words.subList(1, words.size());
    }
    binder.takeSetup(reported, words);
    Arguments arguments = Arguments.of(program, words, binder::isPresent);
    List<String> inputs = binder.inputs(arguments.inputs());
    // The main file must be an input of the command, or the source of one.
    boolean compilesSource = inputs.stream().anyMatch(name -> !binder.made.contains(name));
    if (inputs.isEmpty()
        || binder.sources.stream()
            .noneMatch(
                file -> binder.isMain(file) && (!compilesSource || inputs.contains(file.name())))) {
      return Optional.empty();
    }
    for (CodeFile other : project.others()) {
      if (arguments.options().stream().anyMatch(word -> word.endsWith(other.name()))) {
        binder.add(other);
      }
    }
    binder.sources.sort(Comparator.comparing(file -> !binder.isMain(file)));
    return Optional.of(
        DraftRecipe.of(
                project.withHeaders(binder.sources),
                program,
                arguments.options(),
                reported.doubtFor(project.code()))
            .withFiles(project.withHeaders(binder.sources), inputs)
            .withSetup(binder.setup)
            .withVariables(Arguments.variables(reported.command()))
            .doubted(binder.substituted ? 1 : 0));
  }

  /** The earlier commands that make something which this one reads. */
  private void takeSetup(ReportedCommand reported, List<String> words) {
    var needed = new ArrayList<Invocation>();
    var wanted = new ArrayList<>(words);
    for (Invocation step : reported.earlier().reversed()) {
      String program = Programs.plain(step.program());
      Arguments arguments = Arguments.of(program, step.arguments(), _ -> true);
      List<String> outputs = outputs(program, arguments);
      if (outputs.stream().anyMatch(output -> reads(wanted, output) && !made.contains(output))
          && arguments.inputs().stream().noneMatch(words::contains)) {
        made.addAll(outputs);
        wanted.addAll(step.arguments());
        needed.addFirst(step);
      }
    }
    for (Invocation step : needed) {
      String program = Programs.plain(step.program());
      Arguments arguments = Arguments.of(program, step.arguments(), this::isPresent);
      var all = new ArrayList<>(arguments.options());
      all.addAll(inputs(arguments.inputs()));
      if (arguments.output() != null) {
        all.addAll(List.of("-o", arguments.output()));
      }
      setup.add(Invocation.of(program, all));
    }
  }

  private static List<String> outputs(String program, Arguments step) {
    if (step.output() != null) {
      return List.of(step.output());
    }
    boolean ir = step.options().contains("-emit-llvm");
    String extension =
        step.options().contains("--precompile")
            ? ".pcm"
            : step.options().contains("-S") ? ir ? ".ll" : ".s" : ir ? ".bc" : ".o";
    return step.inputs().stream()
        .map(input -> ForeignPaths.fileName(input).replaceFirst("\\.[^.]*$", ""))
        .flatMap(
            stem ->
                Programs.isRust(program)
                    ? Stream.of("rlib", "so", "rmeta").map(kind -> "lib" + stem + "." + kind)
                    : Stream.of(stem + extension))
        .toList();
  }

  /** A crate or a module may be found by its name alone, in a folder that is searched. */
  private static boolean reads(List<String> words, String output) {
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      boolean written = at > 0 && words.get(at - 1).equals("-o");
      if ((!written
              && ForeignPaths.fileName(word.substring(word.lastIndexOf('=') + 1)).equals(output))
          || (word.matches("-L.*|--extern.*") && output.endsWith(".rlib"))
          || (word.startsWith("-fprebuilt-module-path") && output.endsWith(".pcm"))) {
        return true;
      }
    }
    return false;
  }

  private boolean isPresent(String name) {
    return made.contains(name) || project.find(name).isPresent();
  }

  /** The one input that the report does not show by name is taken to be the main code. */
  private List<String> inputs(List<String> operands) {
    var inputs = new ArrayList<String>();
    String unknown = null;
    for (String operand : operands) {
      String name = ForeignPaths.fileName(operand);
      Optional<CodeFile> file = project.find(operand);
      if (file.isPresent() && !(made.contains(name) && !setup.isEmpty())) {
        inputs.add(add(file.get()));
      } else if (made.contains(name)) {
        inputs.add(name);
      } else if (unknown == null || FileType.ofFile(name).isPresent()) {
        unknown = name;
      }
    }
    if (sources.stream().anyMatch(this::isMain)) {
      return inputs;
    }
    // A later comment's reduced code replaces the one file that the command names.
    if (inputs.size() == 1 && sources.size() == 1 && setup.isEmpty() && made.isEmpty()) {
      unknown = sources.removeFirst().name();
      inputs.clear();
      substituted = true;
    }
    if (inputs.isEmpty() || (unknown != null && FileType.ofFile(unknown).isPresent())) {
      inputs.add(add(renamed(unknown)));
    }
    return inputs;
  }

  /** The command's name for the code also tells C from C++. */
  private CodeFile renamed(@Nullable String name) {
    CodeFile main = project.main();
    FileType language = name == null ? null : FileType.ofFile(name).orElse(null);
    if (name == null || language == null || project.code().name() != null) {
      return main;
    }
    boolean fits =
        language == main.language()
            || (language.isCFamily()
                && main.language().isCFamily()
                && (language != FileType.C || !FileType.needsCxx(main.text())));
    // Code that was cut from a preprocessed file may since have gained an #include.
    String plain =
        ForeignPaths.fileName(name).replaceFirst("\\.ii$", ".cpp").replaceFirst("\\.i$", ".c");
    return fits ? new CodeFile(CodeFile.safeName(plain), language, main.text(), main.span()) : main;
  }

  private String add(CodeFile file) {
    if (!sources.contains(file)) {
      sources.add(file);
    }
    return file.name();
  }

  private boolean isMain(CodeFile file) {
    return Objects.equals(file.span(), project.main().span());
  }
}
