package dev.inquest.workbench.intake;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A case while inputs are being added to it. */
final class CaseDraft {
  private final Case start;
  private final List<Input> inputs;
  private final List<Failure> failures;
  private final List<Invocation> commands;
  private final List<Finding> findings;
  private final List<String> symbolPaths;
  private final Set<String> names = new HashSet<>();
  private boolean onlyFailures;

  CaseDraft(Case start) {
    this.start = start;
    inputs = new ArrayList<>(start.inputs());
    failures = new ArrayList<>(start.analysis().failures());
    commands = new ArrayList<>(start.analysis().commands());
    findings = new ArrayList<>(start.analysis().findings());
    symbolPaths = new ArrayList<>(start.symbolPaths());
    for (Input input : inputs) {
      names.add(input.name());
    }
  }

  String unusedName(String wanted) {
    String name = wanted;
    for (int number = 2; names.contains(name); number++) {
      name = wanted + " (" + number + ")";
    }
    return name;
  }

  /** Whether the file is an input already. A log that has grown since is a new one. */
  boolean holds(Path file, long size) {
    String path = file.toString();
    for (Input input : inputs) {
      if (input.size() == size && path.equals(input.path())) {
        return true;
      }
    }
    return false;
  }

  void listOnlyFailures(boolean value) {
    onlyFailures = value;
  }

  boolean listsOnlyFailures() {
    return onlyFailures;
  }

  void add(Input input, Analysis analysis) {
    if (onlyFailures && analysis.failures().isEmpty()) {
      return;
    }
    inputs.add(input);
    names.add(input.name());
    failures.addAll(analysis.failures());
    commands.addAll(analysis.commands());
    findings.addAll(analysis.findings());
  }

  void searchForSymbols(Path path) {
    for (String known : symbolPaths) {
      if (path.startsWith(known)) {
        return;
      }
    }
    symbolPaths.add(path.toString());
  }

  Case finish() {
    return start
        .withInputs(List.copyOf(inputs))
        .withSymbolPaths(List.copyOf(symbolPaths))
        .withAnalysis(new Analysis(failures, commands, findings));
  }
}
