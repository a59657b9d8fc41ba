package dev.inquest.triage;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.text.Reading;
import dev.inquest.text.TextReader;
import dev.inquest.triage.findings.Findings;
import dev.inquest.triage.signature.Fingerprint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives failures their blame and signature, and analyses their findings. */
public final class Triage {
  private Triage() {}

  public static Analysis read(Document document, Progress progress) {
    Reading reading = TextReader.read(document, progress);
    Analysis read = reading.analysis();
    var findings = new ArrayList<>(read.findings());
    findings.addAll(Findings.inText(read, reading.prose()));
    return refresh(new Analysis(read.failures(), read.commands(), findings));
  }

  public static Failure of(Failure failure) {
    Fingerprint print = Fingerprint.of(failure);
    return triaged(print, print.signature());
  }

  /** Works out afresh all that follows from the failures, as after their frames got names. */
  public static Analysis refresh(Analysis analysis) {
    List<Fingerprint> prints = analysis.failures().stream().map(Fingerprint::of).toList();
    List<String> signatures = Signatures.of(prints);
    var failures = new ArrayList<Failure>();
    for (int i = 0; i < prints.size(); i++) {
      failures.add(triaged(prints.get(i), signatures.get(i)));
    }
    return new Analysis(
        failures, analysis.commands(), Findings.refreshed(analysis.findings(), prints));
  }

  /**
   * Moves a failure's blame to the innermost frame of this frame's function, or with null back to
   * where Inquest puts it. The signature stays, so that the bug is still known in other reports.
   */
  public static Analysis blaming(Analysis analysis, int index, @Nullable Integer frame) {
    var failures = new ArrayList<>(analysis.failures());
    Failure failure = failures.get(index);
    var details = new LinkedHashMap<>(failure.details());
    details.compute(
        Failure.BLAMED_BY_HAND, (_, _) -> frame == null ? null : nameOf(failure, frame));
    failures.set(index, failure.toBuilder().details(details).build());
    return refresh(analysis.withFailures(failures));
  }

  private static String nameOf(Failure failure, int frame) {
    return Demangler.shortForm(failure.frames().get(frame).label());
  }

  private static Failure triaged(Fingerprint print, String signature) {
    Failure failure = print.failure();
    // After a fatal error the top frames only report it, and without names none can be told apart.
    boolean unknowable =
        failure.kind() == Failure.Kind.COMPILER_CRASH
            && print.hasMessage()
            && failure.location() == null
            && IntStream.range(0, failure.frames().size())
                .allMatch(index -> print.shape().name(index) == null);
    Integer blame = unknowable ? null : print.shape().blame();
    var details = new LinkedHashMap<>(failure.details());
    details.remove(Failure.REPORTER);
    String chosen = details.remove(Failure.BLAMED_BY_HAND);
    OptionalInt moved =
        chosen == null
            ? OptionalInt.empty()
            : IntStream.range(0, failure.frames().size())
                .filter(index -> nameOf(failure, index).equals(chosen))
                .findFirst();
    if (moved.isPresent()) {
      blame = moved.getAsInt();
      details.put(Failure.BLAMED_BY_HAND, nameOf(failure, blame));
    } else if (blame != null && Findings.isOnlyReported(print)) {
      details.put(Failure.REPORTER, nameOf(failure, blame));
    }
    return failure.toBuilder().blame(blame).details(details).signature(signature).build();
  }
}
