package dev.inquest.workbench;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Frame;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.signature.FaultKind;
import dev.inquest.triage.signature.Fingerprint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins a dump and the log of the same crash into one failure. */
final class SameCrash {
  /**
   * With more dumps or logs than this, a case is a batch of separate crashes, and none are joined.
   */
  private static final int MOST_COMPARED = 16;

  private SameCrash() {}

  /**
   * A pair is joined only if neither half fits any other.
   *
   * @param oneRun whether all of it is known to come from one run of one process
   */
  static List<Failure> joined(Case subject, List<Failure> failures, boolean oneRun) {
    List<Failure> dumps =
        failures.stream()
            .filter(failure -> Inspection.dumpOf(subject, failure).isPresent())
            .toList();
    List<Failure> logs =
        failures.stream().filter(failure -> Inspection.dumpOf(subject, failure).isEmpty()).toList();
    if (dumps.size() > MOST_COMPARED || logs.size() > MOST_COMPARED) {
      return failures;
    }
    var joined = new ArrayList<>(failures);
    for (Failure dump : dumps) {
      List<Failure> fitting = logs.stream().filter(log -> fit(dump, log)).toList();
      if (fitting.isEmpty() && oneRun && !logs.isEmpty() && endedBy(dump, logs.getLast())) {
        fitting = List.of(logs.getLast());
      }
      Failure log = fitting.size() == 1 ? fitting.getFirst() : null;
      if (log != null && dumps.stream().filter(other -> fit(other, log)).count() <= 1) {
        joined.set(joined.indexOf(dump), join(dump, log));
        joined.remove(log);
      }
    }
    return joined;
  }

  private static boolean fit(Failure dump, Failure log) {
    String program = log.details().get(Failure.PROGRAM);
    if (dump.kind() == Failure.Kind.HANG
        || log.kind() == Failure.Kind.LINK_ERROR
        || (program != null
            && !ForeignPaths.fileName(program).equals(dump.details().get(Failure.PROGRAM)))) {
      return false;
    }
    Fingerprint dumped = Fingerprint.of(dump);
    Fingerprint logged = Fingerprint.of(log);
    if (dumped.hasMessage() && logged.hasMessage()) {
      // Two crashes from one bug differ in the values that their messages hold.
      return firstLine(dump).equals(firstLine(log)) && !Comparison.of(dump, log).isDifferent();
    } else if (log.frames().isEmpty()) {
      return !logged.hasMessage() && logged.fault() == dumped.fault();
    }
    // With ASLR, only the same process has the same addresses.
    Set<Long> addresses = dump.frames().stream().map(Frame::address).collect(Collectors.toSet());
    List<Long> printed =
        log.frames().stream().map(Frame::address).filter(Objects::nonNull).distinct().toList();
    long shared =
        printed.stream()
            .filter(address -> addresses.contains(address) || addresses.contains(address + 1))
            .count();
    return printed.isEmpty() ? Comparison.of(dump, log).isSame() : 2 * shared > printed.size();
  }

  /**
   * True if the log's last failure is what ended the process: a compiler's crash, or the message
   * before an abort.
   */
  private static boolean endedBy(Failure dump, Failure log) {
    FaultKind fault = Fingerprint.of(dump).fault();
    return dump.kind() != Failure.Kind.HANG
        && (log.kind() == Failure.Kind.COMPILER_CRASH
            || (fault == FaultKind.ABORT && !Fingerprint.of(dump).hasMessage()));
  }

  private static String firstLine(Failure failure) {
    return String.valueOf(failure.message()).lines().findFirst().orElse("").strip();
  }

  /** The log knows what the program said, and the dump has the better stacks. */
  private static Failure join(Failure dump, Failure log) {
    var details = new LinkedHashMap<>(dump.details());
    boolean sanitizer = log.kind() == Failure.Kind.SANITIZER;
    log.details().forEach(sanitizer ? details::put : details::putIfAbsent);
    return log.toBuilder()
        .kind(log.kind() == Failure.Kind.CRASH ? dump.kind() : log.kind())
        .tool(log.tool() != null ? log.tool() : dump.tool())
        .message(sanitizer || Fingerprint.of(log).hasMessage() ? log.message() : dump.message())
        .location(log.location() != null ? log.location() : dump.location())
        .command(log.command() != null ? log.command() : dump.command())
        .stacks(
            Stream.concat(
                    sanitizer ? log.stacks().stream() : Stream.empty(), dump.stacks().stream())
                .toList())
        .modules(dump.modules())
        .details(details)
        .blame(null)
        .span(dump.span())
        .build();
  }
}
