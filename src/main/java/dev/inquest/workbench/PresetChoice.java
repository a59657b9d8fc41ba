package dev.inquest.workbench;

import dev.inquest.bisect.commits.Plans;
import dev.inquest.bisect.commits.Presets;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.LocalizedCommand;
import dev.inquest.bisect.compiler.local.Request;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.Family;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.commits.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a preset comes to for one repository and failure, for the user to look over.
 *
 * @param test the one that was given or else a guess; none for a failed link, which the build shows
 */
public record PresetChoice(String build, List<String> test, Range.Steps steps) {
  /** {@code test} says which program to build; if it is empty, the failure does. */
  public static PresetChoice of(
      Preset preset, Range range, @Nullable Failure failure, List<String> test) {
    try (var repository = Plans.open(range)) {
      String tip = repository.resolve(range.bad(), "HEAD");
      String good = range.good();
      String oldest = good == null || range.findFix() ? tip : repository.resolve(good, tip);
      List<String> words = test;
      if (test.isEmpty() && (failure == null || failure.kind() != Failure.Kind.LINK_ERROR)) {
        var named = new Presets.Facts(repository, oldest, failure, List.of(program(failure)));
        words = guess(Presets.of(preset, named).program(), failure);
      }
      Presets.Usual usual =
          Presets.of(preset, new Presets.Facts(repository, oldest, failure, words));
      return new PresetChoice(usual.build(), words, usual.steps());
    }
  }

  /** The name of the program that failed; empty when the report does not give it. */
  private static String program(@Nullable Failure failure) {
    if (failure == null) {
      return "";
    }
    if (failure.kind() == Failure.Kind.COMPILER_CRASH && failure.tool() != null) {
      // The command has the name that says which driver it is, such as clang++ or wasm-ld.
      Invocation command = failure.command();
      return command != null && Family.toolName(command.program()).equals(failure.tool().name())
          ? ForeignPaths.fileName(command.program())
          : failure.tool().name();
    }
    // The outermost frames are the program's own, unless they are the system's.
    String module =
        failure.frames().reversed().stream()
            .map(Frame::moduleName)
            .filter(name -> name != null && !name.matches("(?i).*\\.(so|dll|dylib)\\b.*|dyld"))
            .findFirst()
            .orElse("");
    return ForeignPaths.fileName(failure.details().getOrDefault(Failure.PROGRAM, module));
  }

  /** The report may be a stranger's, so of its command only what is safe for a compiler is kept. */
  private static List<String> guess(String program, @Nullable Failure failure) {
    var words = new ArrayList<>(List.of(program));
    Optional<ProgramRun> own =
        failure == null || failure.tool() != null ? Optional.empty() : ProgramRun.of(failure);
    own.ifPresent(run -> run.asTest().stream().skip(1).forEach(words::add));
    Invocation command = failure == null ? null : failure.command();
    Compiler compiler =
        command == null
            ? null
            : Compiler.named(command.program()).filter(kind -> kind != Compiler.CARGO).orElse(null);
    if (failure != null && command != null && compiler != null) {
      var built = Toolchain.built(compiler, program);
      String target = failure.tool() == null ? null : failure.tool().target();
      Compilation safe =
          LocalizedCommand.of(
                  new Request(
                      command, built, target, null, null, Request.Kind.REPORTED, _ -> false))
              .compilation();
      words.addAll(safe.flags());
      // An input that is not on this machine keeps its name, for the user to replace.
      safe.inputs()
          .forEach(input -> words.add(input.path().isEmpty() ? input.word() : input.path()));
    }
    return words;
  }
}
