package dev.inquest.triage;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Frame;
import dev.inquest.model.Symbol;
import dev.inquest.model.WaitCycles;
import dev.inquest.triage.diagnosis.Diagnosis;
import dev.inquest.triage.diagnosis.ThreadStates;
import dev.inquest.triage.signature.FaultKind;
import dev.inquest.triage.signature.Fingerprint;
import dev.inquest.triage.signature.Gist;
import dev.inquest.triage.stack.TrailFrame;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What failed, where and on what.
 *
 * @param title such as "clang crashed in Module Verifier"
 * @param message one line
 * @param subject such as "while compiling llvm::SourceMgr::AddIncludeFile(…)"
 */
public record Headline(String title, String message, @Nullable String subject) {
  private static final int SYMBOLS_NAMED = 3;

  /** A pass manager's name is its whole pipeline. */
  private static final int LONGEST_PASS = 60;

  /** Of a failure that has been through {@link Triage}. */
  public static Headline of(Failure failure) {
    if (failure.kind() == Failure.Kind.LINK_ERROR) {
      return ofLink(failure);
    }
    Fingerprint print = Fingerprint.of(failure);
    return new Headline(event(print) + place(print), message(print), subject(failure));
  }

  /** The kind of bug, as a phrase, where that says more than the failure's message. */
  public static Optional<String> diagnosis(Failure failure) {
    return failure.kind() == Failure.Kind.LINK_ERROR
        ? Optional.empty()
        : diagnosis(Fingerprint.of(failure));
  }

  private static Optional<String> diagnosis(Fingerprint print) {
    Failure failure = print.failure();
    if (failure.kind() != Failure.Kind.HANG) {
      return Diagnosis.of(failure, print.fault()).map(Diagnosis::words);
    } else if (failure.frames().isEmpty()) {
      return Optional.empty();
    }
    var threads = new ThreadStates(failure);
    return WaitCycles.of(failure.stacks()).stream()
        .findFirst()
        .map(cycle -> "deadlock: " + threads.describe(cycle))
        .or(
            () ->
                Optional.of("it " + threads.state(0))
                    .filter(_ -> failure.message() == null || !threads.doing(0).isEmpty()));
  }

  /** The title and the message, short enough for a row of a table. */
  public String line() {
    String whole = title + (message.isEmpty() ? "" : ": " + message);
    return StringUtils.abbreviate(whole.replaceAll("\\p{Cntrl}", ""), "…", 200);
  }

  private static String message(Fingerprint print) {
    Failure failure = print.failure();
    String signal = failure.details().get(Failure.SIGNAL);
    // A sanitizer's diagnosis is the title, and a message with words of its own says more.
    boolean silent =
        failure.kind() == Failure.Kind.HANG
            || (failure.kind() != Failure.Kind.SANITIZER && !print.hasMessage());
    Optional<String> diagnosis = silent ? diagnosis(print) : Optional.empty();
    if (diagnosis.isPresent()) {
      return StringUtils.capitalize(diagnosis.get()) + (signal == null ? "" : " (" + signal + ")");
    }
    String message =
        failure.message() == null ? "" : failure.message().lines().findFirst().orElse("");
    // The title names the tool already, so "rustc interrupted by SIGSEGV" adds only the signal.
    boolean repeatsTitle =
        silent
            && signal != null
            && failure.tool() != null
            && message.startsWith(failure.tool().name() + " ");
    if (!message.isEmpty() && !repeatsTitle) {
      return message;
    }
    if (print.fault() == FaultKind.UNKNOWN) {
      return signal == null ? "It printed no message" : signal;
    }
    return StringUtils.capitalize(print.fault().words())
        + (signal == null ? "" : " (" + signal + ")");
  }

  private static String event(Fingerprint print) {
    Failure failure = print.failure();
    String program = failure.details().get(Failure.PROGRAM);
    String name = program == null ? null : ForeignPaths.fileName(program);
    String tool = failure.tool() == null ? null : failure.tool().name();
    return switch (failure.kind()) {
      case COMPILER_CRASH ->
          (tool != null ? tool : name != null ? name : "The compiler") + " crashed";
      case PANIC -> name == null ? "Panic" : name + " panicked";
      case SANITIZER ->
          diagnosis(print)
              .map(StringUtils::capitalize)
              .orElse(
                  failure.details().getOrDefault("Sanitizer", "A sanitizer") + " found an error");
      case WRONG_CODE -> tool != null ? tool + " miscompiles the program" : "Wrong code";
      case HANG -> tool != null ? tool + " hangs" : name != null ? name + " hangs" : "Hang";
      case CRASH, LINK_ERROR -> name == null ? "Crash" : name + " crashed";
    };
  }

  private static String place(Fingerprint print) {
    Failure failure = print.failure();
    String pass = failure.pass();
    String chosen = failure.details().get(Failure.BLAMED_BY_HAND);
    if (chosen != null) {
      return " in " + chosen;
    } else if (pass != null) {
      // A name such as "vrp" or "typeck" needs a word to say what it is.
      boolean rustc = failure.tool() != null && failure.tool().isRustc();
      boolean bare = !pass.isEmpty() && Character.isLowerCase(pass.charAt(0));
      return " in "
          + (bare ? rustc ? "query " : "pass " : "")
          + StringUtils.abbreviate(pass, "…", LONGEST_PASS);
    }
    if (print.gist().kind() == Gist.Kind.VERIFIER) {
      return " in the verifier";
    }
    if (!print.recursion().isEmpty()) {
      return " in a recursion through " + print.recursion().first();
    }
    List<TrailFrame> trail = print.place().trail();
    if (!trail.isEmpty() && trail.getFirst().name() != null) {
      return " in " + Demangler.shortForm(trail.getFirst().frame().label());
    }
    if (failure.location() != null) {
      return " at " + failure.location().brief();
    }
    if (print.place().site() != null) {
      return " below " + print.place().site();
    }
    // A bare address changes with each run, and has no place in a title.
    return trail.isEmpty() || trail.getFirst().frame().offset() == null
        ? ""
        : " at " + trail.getFirst().frame().label();
  }

  private static @Nullable String subject(Failure failure) {
    if (!failure.symbols().isEmpty()) {
      return "while compiling " + Demangler.shortForm(failure.symbols().getFirst().demangled());
    }
    if (!failure.context().isEmpty()) {
      return failure.context().getLast().text().lines().findFirst().orElse(null);
    }
    Frame blamed = failure.blamedFrame();
    return blamed == null || blamed.location() == null ? null : "at " + blamed.location().brief();
  }

  private static Headline ofLink(Failure failure) {
    String title =
        failure.tool() == null ? "The link failed" : failure.tool().name() + " could not link";
    List<Symbol> symbols = failure.symbols();
    if (symbols.isEmpty()) {
      return new Headline(title, Objects.requireNonNullElse(failure.message(), ""), null);
    }
    List<String> names =
        symbols.stream().limit(SYMBOLS_NAMED).map(s -> Demangler.shortForm(s.demangled())).toList();
    int more = symbols.size() - names.size();
    String problem = symbols.getFirst().role() == Symbol.Role.DUPLICATE ? "Duplicate" : "Undefined";
    return new Headline(
        title,
        problem
            + (symbols.size() == 1 ? " symbol: " : " symbols: ")
            + String.join(", ", names)
            + (more > 0 ? " and " + more + " more" : ""),
        null);
  }
}
