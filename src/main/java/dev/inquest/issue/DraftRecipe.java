package dev.inquest.issue;

import dev.inquest.command.Options;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A recipe while it is being put together and ranked.
 *
 * @param options all arguments but the inputs
 * @param doubt grows by one for a likely guess, and by about five for what the report speaks
 *     against
 */
record DraftRecipe(
    List<CodeFile> files,
    List<Invocation> setup,
    String program,
    List<String> options,
    List<String> inputs,
    Map<String, String> environment,
    List<String> guesses,
    int doubt) {

  static DraftRecipe of(List<CodeFile> files, String program, List<String> options, int doubt) {
    return new DraftRecipe(
        files,
        List.of(),
        program,
        options,
        List.of(files.getFirst().name()),
        Map.of(),
        List.of(),
        doubt);
  }

  CodeFile main() {
    return files.getFirst();
  }

  boolean has(String pattern) {
    Pattern option = Pattern.compile(pattern);
    return options.stream().anyMatch(word -> option.matcher(word).matches());
  }

  DraftRecipe withOptions(List<String> value) {
    return new DraftRecipe(files, setup, program, value, inputs, environment, guesses, doubt);
  }

  DraftRecipe withProgram(String value) {
    return new DraftRecipe(files, setup, value, options, inputs, environment, guesses, doubt);
  }

  DraftRecipe withFiles(List<CodeFile> value, List<String> operands) {
    return new DraftRecipe(value, setup, program, options, operands, environment, guesses, doubt);
  }

  DraftRecipe withMain(CodeFile file) {
    var all = new ArrayList<>(files);
    all.set(0, file);
    return withFiles(
        all, inputs.stream().map(name -> name.equals(main().name()) ? file.name() : name).toList());
  }

  DraftRecipe withSetup(List<Invocation> value) {
    return new DraftRecipe(files, value, program, options, inputs, environment, guesses, doubt);
  }

  DraftRecipe withVariables(Map<String, String> more) {
    var all = new TreeMap<>(environment);
    all.putAll(more);
    return new DraftRecipe(files, setup, program, options, inputs, all, guesses, doubt);
  }

  DraftRecipe plus(List<String> more) {
    return withOptions(Stream.concat(options.stream(), more.stream()).toList());
  }

  DraftRecipe plus(String... more) {
    return plus(List.of(more));
  }

  DraftRecipe doubted(int more) {
    return new DraftRecipe(
        files, setup, program, options, inputs, environment, guesses, doubt + more);
  }

  DraftRecipe guessing(String what, int more) {
    var all = Stream.concat(guesses.stream(), Stream.of(what)).toList();
    return new DraftRecipe(files, setup, program, options, inputs, environment, all, doubt + more);
  }

  /** With options that the report does not give. */
  DraftRecipe guessingOptions(int more, String... words) {
    return plus(words).guessing(String.join(" ", words), more);
  }

  Invocation command() {
    var arguments = Stream.concat(options.stream(), inputs.stream()).toList();
    return new Invocation(program, arguments, environment, null);
  }

  /** Equal for commands that differ only in the order and spelling of their options. */
  List<Object> meaning() {
    var settings = Options.parse(command()).stream().map(one -> one.name() + "=" + one.value());
    return List.of(program, environment, settings.collect(Collectors.toSet()));
  }

  IssueRecipe recipe(boolean whole) {
    var steps =
        setup.stream()
            .map(step -> new Invocation(step.program(), step.arguments(), environment, null));
    return new IssueRecipe(files, steps.toList(), command(), guesses, whole);
  }
}
