package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.ToolchainSearch.Row;
import dev.inquest.bisect.compiler.local.Change;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Reproduction;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.Failure;
import dev.inquest.model.Tool;
import dev.inquest.model.search.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What to try when a command does not fail here. */
final class Advice {
  /** Options of Apple's clang that upstream lacks, and how upstream turns the same pass on. */
  private static final Map<String, String> UPSTREAM =
      Map.of("-fsplit-cold-code", "-mllvm -hot-cold-split=true");

  private Advice() {}

  static List<String> of(Plan plan, Row own, List<Row> table) {
    var advice = new ArrayList<String>();
    Judgement seen = own.trial().judgement();
    Compilation compilation = own.compilation();
    own.changes().forEach(change -> advice.add(change.text() + "."));
    if (seen.outcome() == Judgement.Outcome.ERROR) {
      advice.add(
          "If headers or crates are missing here, ask for the preprocessed source, or the"
              + " reproducer that clang writes when it crashes.");
    }
    List<String> failing =
        table.stream()
            .filter(row -> !row.equals(own) && row.trial().judgement().failure() != null)
            .map(row -> row.trial().point())
            .toList();
    if (plan.crash() == null && !failing.isEmpty()) {
      advice.add("It does fail with " + String.join(", ", failing) + ": choose one of those.");
    }
    List<String> held =
        plan.held().stream().filter(what -> !what.equals(Reproduction.LINKING)).toList();
    if (!held.isEmpty()) {
      advice.add(
          "It may need what was left out: "
              + String.join(", ", held)
              + ". Allow that only if you trust it.");
    }
    if (plan.held().contains(Reproduction.LINKING)
        && compilation.flags().stream().anyMatch(flag -> flag.contains("lto"))) {
      advice.add(
          "With link-time optimisation much of the compiler runs in the linker: allow linking.");
    }
    if (seen.outcome() != Judgement.Outcome.ERROR) {
      ofBuild(plan, own, table, advice);
    }
    return advice;
  }

  /** 15 for clang 15.0.6, and 1.95 for rustc 1.95.0. */
  private static String series(String version) {
    return version.replaceFirst("^((?:1\\.)?\\d+).*", "$1");
  }

  private static void ofBuild(Plan plan, Row own, List<Row> table, List<String> advice) {
    Failure crash = plan.crash();
    Compilation compilation = own.compilation();
    Tool tool = crash == null ? null : crash.tool();
    String version = tool == null ? null : tool.version();
    if (version != null
        && table.stream()
            .noneMatch(
                row -> series(row.compilation().toolchain().version()).equals(series(version)))) {
      advice.add(
          "The report is from version "
              + version
              + ": install that, and add it to the toolchains.");
    }
    if (crash != null
        && String.valueOf(crash.message()).toLowerCase(Locale.ROOT).contains("assert")) {
      advice.add("Release builds have no assertions: use a build with LLVM_ENABLE_ASSERTIONS=ON.");
    }
    if (compilation.compiler() != Compiler.CLANG) {
      return;
    }
    if (crash == null) {
      advice.add(
          "Release builds of clang leave the IR verifier off: try -fverify-intermediate-code (clang"
              + " 18 and later).");
    }
    for (Change change : own.changes()) {
      if (UPSTREAM.containsKey(change.before())) {
        advice.add(
            "Upstream, " + change.before() + " is spelled " + UPSTREAM.get(change.before()) + ".");
        return;
      }
    }
    boolean split =
        crash != null
            && (crash.symbols() + " " + crash.ir() + " " + crash.context()).contains(".cold.");
    advice.add(
        split && compilation.flags().stream().noneMatch(flag -> flag.contains("hot-cold-split"))
            ? "The report names a .cold function. Apple's and Swift's clang split cold code by"
                + " default and upstream does not: add -mllvm -hot-cold-split=true."
            : "A vendor's compiler may turn on a pass that upstream does not: look for -mllvm"
                + " options in its -### output.");
  }
}
