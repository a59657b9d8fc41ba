package dev.inquest.cli;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.platform.UserError;
import dev.inquest.report.ComparisonReport;
import dev.inquest.triage.SideBySide;
import dev.inquest.triage.SideBySide.Pair;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Check whether two failures are the same bug, and diff their commands.")
final class CompareCommand extends Subcommand {
  @Parameters(
      arity = "1..2",
      paramLabel = "FILE",
      description = "Two logs, dumps or saved cases, or one that holds both failures.")
  List<Path> files = List.of();

  @Option(
      names = "--failures",
      split = ",",
      paramLabel = "A,B",
      hideParamSyntax = true,
      description = "Which failure of each to compare, counting from 1.")
  List<Integer> failureNumbers = List.of();

  @Option(
      names = "--commands",
      split = ",",
      paramLabel = "A,B",
      hideParamSyntax = true,
      description = "Which command of each to compare, counting from 1.")
  List<Integer> commandNumbers = List.of();

  @Option(
      names = "--full",
      description = "Print full names, every frame, and the options in common.")
  boolean full;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "Output format. Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  @Override
  public Integer call() {
    if (Collections.frequency(files, CaseArguments.STANDARD_INPUT) > 1) {
      throw new UserError("Standard input can be read only once. Give one - to compare within it.");
    }
    Analysis a = CaseArguments.open(terminal(), files.getFirst()).analysis();
    Analysis b = files.size() == 1 ? a : CaseArguments.open(terminal(), files.getLast()).analysis();
    Pair<Failure> failures = failures(a, b);
    Pair<Invocation> commands = commands(a, b, failures);
    if (failures == null && commands == null) {
      Path empty = a.failures().isEmpty() ? files.getFirst() : files.getLast();
      throw new UserError(
          files.size() == 1
              ? empty + " holds neither two failures nor two commands to compare"
              : "No failure was found in " + empty + ", and no two commands to compare");
    }
    var report = new ComparisonReport(failures, commands);
    if (format == OutputFormat.JSON) {
      report.writeJson(terminal().out());
    } else {
      terminal().out().print(report.text(full));
    }
    return DONE;
  }

  private @Nullable Pair<Failure> failures(Analysis a, Analysis b) {
    if (!failureNumbers.isEmpty()) {
      return chosen("failures", failureNumbers, a.failures(), b.failures());
    }
    if (!commandNumbers.isEmpty()) {
      return null;
    }
    if (files.size() == 1) {
      return a.failures().size() < 2 ? null : new Pair<>(a.failures().get(0), a.failures().get(1));
    }
    return SideBySide.failures(a.failures(), b.failures()).orElse(null);
  }

  private @Nullable Pair<Invocation> commands(
      Analysis a, Analysis b, @Nullable Pair<Failure> failures) {
    if (!commandNumbers.isEmpty()) {
      return chosen("commands", commandNumbers, a.commands(), b.commands());
    }
    return Optional.ofNullable(failures)
        .flatMap(SideBySide::commands)
        .or(() -> SideBySide.commands(a.commands(), b.commands()))
        .orElse(null);
  }

  private <T> Pair<T> chosen(String what, List<Integer> numbers, List<T> left, List<T> right) {
    if (numbers.size() != 2) {
      throw new UserError("--" + what + " takes two numbers, such as 1,2");
    }
    return new Pair<>(
        numbered(what, numbers.getFirst(), left, files.getFirst()),
        numbered(what, numbers.getLast(), right, files.getLast()));
  }

  private static <T> T numbered(String what, int number, List<T> all, Path file) {
    if (number < 1 || number > all.size()) {
      throw new UserError(
          "--" + what + ": there is no number " + number + "; " + file + " has " + all.size());
    }
    return all.get(number - 1);
  }
}
