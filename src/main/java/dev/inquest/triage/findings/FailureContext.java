package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.triage.diagnosis.ThreadStates;
import dev.inquest.triage.signature.FaultKind;
import dev.inquest.triage.signature.Fingerprint;
import dev.inquest.triage.signature.Gist;
import dev.inquest.triage.stack.StackShape;
import java.util.List;
import java.util.Objects;

/** What the rules about one failure look at. */
record FailureContext(Failure failure, StackShape shape, FaultKind fault, Gist gist) {
  static FailureContext of(Fingerprint print) {
    return new FailureContext(print.failure(), print.shape(), print.fault(), print.gist());
  }

  /** The failure's family of tools, or empty. */
  String tool() {
    return failure.tool() == null ? "" : failure.tool().name();
  }

  boolean isRustc() {
    return failure.tool() != null && failure.tool().isRustc();
  }

  String message() {
    return Objects.requireNonNullElse(failure.message(), "");
  }

  /** The failure itself, as evidence. */
  List<Excerpt> evidence() {
    String line = message().lines().findFirst().orElse(fault.words());
    return List.of(new Excerpt(line, failure.span()));
  }

  /** Such as {@code transfer (shop.cpp:56)}. */
  static String place(Frame frame) {
    return ThreadStates.bareName(frame)
        + (frame.location() == null ? "" : " (" + frame.location().brief() + ")");
  }

  static Excerpt excerpt(Frame frame) {
    return new Excerpt(frame.label(), frame.span());
  }
}
