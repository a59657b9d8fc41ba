package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.versions.Releases;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.Failure;
import dev.inquest.model.search.Change;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Remark.Kind;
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

  static List<Remark> of(Plan plan, VersionOutcome own, List<VersionOutcome> table) {
    var advice = new ArrayList<>(own.remarks());
    if (own.outcome() == Judgement.Outcome.ERROR) {
      advice.add(Remark.of(Kind.ASK_FOR_PREPROCESSED));
      if (plan.held().contains(Change.UNSANDBOXED)) {
        advice.add(Remark.of(Kind.MAY_NEED_OTHER_FILES));
      }
    }
    List<String> failing =
        table.stream()
            .filter(row -> !row.equals(own) && row.judgement().failure() != null)
            .map(row -> row.probe().point())
            .toList();
    if (plan.crash() == null && !failing.isEmpty()) {
      advice.add(Remark.of(Kind.FAILS_WITH_OTHERS, String.join(", ", failing)));
    }
    List<String> held = plan.held().stream().filter(Change::isArgument).toList();
    if (!held.isEmpty()) {
      advice.add(Remark.of(Kind.MAY_NEED_HELD, String.join(", ", held)));
    }
    if (plan.held().contains(Change.LINKING) && own.compilation().usesLto()) {
      advice.add(Remark.of(Kind.MAY_NEED_LINKING));
    }
    if (own.outcome() != Judgement.Outcome.ERROR
        && own.outcome() != Judgement.Outcome.CANNOT_TELL) {
      ofBuild(plan, own, table, advice);
    }
    return advice;
  }

  private static void ofBuild(
      Plan plan, VersionOutcome own, List<VersionOutcome> table, List<Remark> advice) {
    Failure crash = plan.crash();
    String version = plan.reportedVersion();
    if (version != null && !Releases.hasSeriesOf(table, version)) {
      advice.add(Remark.of(Kind.INSTALL_REPORTED, version));
    }
    if (crash != null
        && String.valueOf(crash.message()).toLowerCase(Locale.ROOT).contains("assert")) {
      advice.add(Remark.of(Kind.MAY_NEED_ASSERTIONS));
    }
    if (own.compilation().compiler() != Compiler.CLANG) {
      return;
    }
    if (crash == null) {
      advice.add(Remark.of(Kind.MAY_NEED_VERIFIER));
    }
    for (Change change : own.changes()) {
      if (UPSTREAM.containsKey(change.before())) {
        advice.add(
            Remark.of(Kind.UPSTREAM_SPELLING, change.before(), UPSTREAM.get(change.before())));
        return;
      }
    }
    boolean split =
        crash != null
            && (crash.symbols() + " " + crash.ir() + " " + crash.context()).contains(".cold.");
    boolean splits =
        own.compilation().flags().stream().anyMatch(flag -> flag.contains("hot-cold-split"));
    advice.add(Remark.of(split && !splits ? Kind.MAY_NEED_COLD_SPLIT : Kind.MAY_NEED_VENDOR_PASS));
  }
}
