package dev.inquest.triage;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.text.Reading;
import dev.inquest.text.TextReader;
import dev.inquest.triage.signature.Fingerprint;
import dev.inquest.triage.stack.StackShape;

/** Gives failures their blame and signature, and analyses their findings. */
public final class Triage {
  private Triage() {}

  public static Analysis read(Document document, Progress progress) {
    Reading reading = TextReader.read(document, progress);
    return refresh(reading.analysis());
  }

  public static Failure of(Failure failure) {
    StackShape shape = StackShape.of(failure);
    return failure.toBuilder()
        .blame(shape.blame())
        .signature(Fingerprint.of(failure, shape).signature())
        .build();
  }

  public static Analysis refresh(Analysis analysis) {
    return analysis.withFailures(analysis.failures().stream().map(Triage::of).toList());
  }
}
