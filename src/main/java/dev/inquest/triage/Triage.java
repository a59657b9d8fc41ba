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
import java.util.stream.IntStream;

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
    if (blame != null && Findings.isOnlyReported(print)) {
      details.put(Failure.REPORTER, Demangler.shortForm(failure.frames().get(blame).label()));
    }
    return failure.toBuilder().blame(blame).details(details).signature(signature).build();
  }
}
