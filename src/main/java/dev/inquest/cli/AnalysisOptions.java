package dev.inquest.cli;

import dev.inquest.debugger.Debugger;
import dev.inquest.dump.code.MachineState;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.platform.UserError;
import dev.inquest.report.AnalysisJson;
import dev.inquest.report.AnalysisText;
import dev.inquest.report.plain.MachineText;
import dev.inquest.workbench.Inspection;
import dev.inquest.workbench.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code analyze} and {@code run} print a case. */
final class AnalysisOptions {
  @Option(
      names = "--repo",
      paramLabel = "DIR",
      description = "The program's repository or source folder, for showing the blamed line.")
  @Nullable Path repository;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "Output format. Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  @Option(
      names = "--full",
      description =
          "Print full names and paths, every frame, and the registers and stack at a fault.")
  boolean full;

  @Option(
      names = "--variables",
      description = "Read a dump's arguments and local variables with gdb or lldb.")
  boolean variables;

  @Option(
      names = "--debugger",
      paramLabel = "PROGRAM",
      description = "The gdb or lldb to use. Default: one on the PATH.")
  @Nullable String debugger;

  void check() {
    if (repository != null && !Files.isDirectory(repository)) {
      throw new UserError("--repo " + repository + ": no such folder");
    }
  }

  List<Debugger> debuggers() {
    return debugger == null ? Debugger.installed() : List.of(Debugger.named(debugger));
  }

  void print(Terminal terminal, Case read) {
    Case subject =
        repository == null ? read : read.withRepository(repository.toAbsolutePath().toString());
    if (variables) {
      subject = withVariables(terminal, subject);
    }
    if (format == OutputFormat.JSON) {
      AnalysisJson.write(subject, terminal.out());
      return;
    }
    terminal.out().print(AnalysisText.of(subject, full));
    terminal.out().print(faultingCode(terminal.workspace(), subject));
    terminal.out().print(BlamedLines.of(terminal.workspace().settings(), subject));
  }

  /** A debugger that fails is reported, and the analysis is still printed. */
  private Case withVariables(Terminal terminal, Case subject) {
    List<Debugger> debuggers = debuggers();
    var failures = new ArrayList<>(subject.analysis().failures());
    if (failures.stream().allMatch(failure -> Inspection.dumpOf(subject, failure).isEmpty())) {
      terminal.complain("--variables: only a core or a minidump has variables");
    }
    for (int i = 0; i < failures.size(); i++) {
      if (Inspection.dumpOf(subject, failures.get(i)).isPresent()) {
        try (var inspection =
            Inspection.open(terminal.workspace(), subject, failures.get(i), () -> debuggers)) {
          failures.set(i, inspection.withVariables(terminal.progress()));
        } catch (UserError e) {
          terminal.complain(e.getMessage());
        }
      }
    }
    terminal.progress().report("Read", 1);
    return subject.withAnalysis(subject.analysis().withFailures(failures));
  }

  /** The disassembly around the first fault that has a dump. */
  private String faultingCode(Workspace workspace, Case subject) {
    for (Failure failure : subject.analysis().failures()) {
      if (failure.details().containsKey(Failure.INSTRUCTION)
          && Inspection.dumpOf(subject, failure).isPresent()) {
        try (var inspection = Inspection.open(workspace, subject, failure, List::of)) {
          return inspection
              .faultingFrame()
              .flatMap(frame -> full ? inspection.state(0, frame) : inspection.code(0, frame))
              .map(state -> describe(failure, state))
              .orElse("");
        } catch (UserError _) {
          // A saved case's dump may have been deleted.
        }
      }
    }
    return "";
  }

  private static String describe(Failure failure, MachineState state) {
    return section(
            "Code",
            MachineText.code(state, failure.details().getOrDefault(Failure.BAD_REGISTER, "")))
        + section("Registers", MachineText.words(state.registers()))
        + section("Stack words", MachineText.words(state.stack()));
  }

  private static String section(String title, List<String> lines) {
    return lines.isEmpty() ? "" : "\n" + title + "\n  " + String.join("\n  ", lines) + "\n";
  }
}
