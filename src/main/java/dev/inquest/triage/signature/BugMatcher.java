package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Nearness.Level.OTHER_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.SAME_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.UNKNOWN;
import static dev.inquest.triage.signature.Verdicts.cannotTell;
import static dev.inquest.triage.signature.Verdicts.different;
import static dev.inquest.triage.signature.Verdicts.prefixed;
import static dev.inquest.triage.signature.Verdicts.same;

import dev.inquest.model.Failure;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Comparison.Shared;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Decides whether two failures are one bug. {@link RunPair} says which differences count, {@link
 * PlaceMatch} how near the places are, and the kind of failure how near they must be.
 */
public final class BugMatcher {
  /**
   * These share no code with LLVM or each other, so their crashes never match another compiler's.
   */
  private static final Set<String> SELF_CONTAINED = Set.of("gcc", "cl");

  private final RunPair runs;
  private final Fingerprint a;
  private final Fingerprint b;

  private BugMatcher(RunPair runs) {
    this.runs = runs;
    this.a = runs.a();
    this.b = runs.b();
  }

  public static Comparison of(Fingerprint a, Fingerprint b) {
    return of(a, b, Shared.NOTHING);
  }

  public static Comparison of(Fingerprint a, Fingerprint b, Shared shared) {
    return new BugMatcher(RunPair.of(a, b, shared)).verdict();
  }

  private Comparison verdict() {
    if (either(Failure.Kind.LINK_ERROR)) {
      return both(Failure.Kind.LINK_ERROR)
          ? LinkMatch.of(runs)
          : different("Only one is a failed link.");
    }
    String left = compiler(a);
    String right = compiler(b);
    boolean apart = SELF_CONTAINED.contains(left) || SELF_CONTAINED.contains(right);
    if (apart && !left.isEmpty() && !right.isEmpty() && !left.equals(right)) {
      return different("One is a crash of " + left + ", the other of " + right + ".");
    }
    if (either(Failure.Kind.HANG)) {
      return hangs();
    }
    if (a.hasMessage() && b.hasMessage()) {
      return MessageMatch.of(runs);
    }
    Nearness place = new PlaceMatch(runs).nearness();
    if (a.hasMessage() || b.hasMessage()) {
      return a.hasMessage() ? messageAndFault(a, b, place) : messageAndFault(b, a, place);
    }
    if (eitherIs(FaultKind.STACK_OVERFLOW)) {
      return overflows(place);
    }
    return a.fault() == b.fault() || eitherIs(FaultKind.UNKNOWN)
        ? oneFault(place)
        : twoFaults(place);
  }

  /** The stack of a hang is taken at a random moment, so two tops that differ prove nothing. */
  private Comparison hangs() {
    if (!both(Failure.Kind.HANG)) {
      return eitherIs(FaultKind.STACK_OVERFLOW)
          ? cannotTell("One hangs, and one overflows the stack. Infinite recursion can do either.")
          : different("Only one is a hang.");
    }
    if (runs.inSearch()) {
      return same("Both hang.");
    }
    if (runs.oneStep()) {
      return same("Both hang " + runs.step() + ".");
    }
    String site = a.place().site();
    if (!runs.passesDiffer()
        && !a.place().isHidden()
        && Objects.equals(site, b.place().site())
        && !"main".equals(site)) {
      return same("Both hang in " + site + ".");
    }
    return runs.passesDiffer()
        ? different(
            "One hangs in " + a.failure().pass() + ", the other in " + b.failure().pass() + ".")
        : cannotTell(
            "Both hang, but a single stack of each does not show whether it is the same loop.");
  }

  private Comparison messageAndFault(Fingerprint withMessage, Fingerprint silent, Nearness place) {
    String said = "Only one says " + withMessage.gist().quoted() + ".";
    boolean verifier = withMessage.gist().kind() == Gist.Kind.VERIFIER;
    boolean sanitizer = withMessage.failure().kind() == Failure.Kind.SANITIZER;
    // Release builds lack assertions, and crash a little later instead. They keep fatal errors.
    boolean optional = !verifier && (withMessage.failure().location() != null || sanitizer);
    if (optional && runs.oneCommand() && runs.oneStep() && !runs.oneBuild()) {
      return same(said + " A build without that check crashes " + runs.step() + ".");
    }
    boolean bare = silent.fault() == FaultKind.UNKNOWN && silent.place().trail().isEmpty();
    if (silent.fault() == FaultKind.ABORT || bare) {
      // The message was not pasted, or went to a stream that the debugger did not show.
      boolean decisive = !verifier && silent.place().site() != null;
      if (runs.shared() == Shared.BUILD && !place.is(SAME_STATEMENT)) {
        return different(said);
      }
      return place.isApart() || decisive ? prefixed(said, place.verdict()) : cannotTell(said);
    }
    String kinds =
        "One says " + withMessage.gist().quoted() + "; the other is a " + kind(silent) + ".";
    if (runs.shared() == Shared.BUILD) {
      return different(kinds);
    }
    if (sanitizer && place.is(SAME_STATEMENT) && silent.fault() == FaultKind.MEMORY_ACCESS) {
      return runs.oneCommand()
          ? prefixed(said, place.verdict())
          : cannotTell(said + " " + place.reason());
    }
    boolean near = place.isInOneFunction() && !(sanitizer && place.is(OTHER_STATEMENT));
    if (optional && (near || place.isSame() || (runs.inSearch() && !place.isApart()))) {
      return cannotTell(said + " A build without that check may crash instead.");
    }
    if (runs.shared() == Shared.INPUT && (verifier || runs.oneStep())) {
      return cannotTell(kinds + " It may be the same bug, caught earlier by a check.");
    }
    boolean unplaced = silent.place().site() == null && silent.passKey() == null;
    return silent.fault() == FaultKind.UNKNOWN && unplaced && !place.isApart()
        ? cannotTell(said)
        : different(kinds);
  }

  private Comparison oneFault(Nearness place) {
    if (place.isSame() || !runs.inSearch()) {
      return place.verdict();
    }
    // Where a wild pointer faults depends on the build.
    if (runs.shared() == Shared.INPUT && runs.oneStep() && !runs.oneBuild()) {
      return same("Both crash " + runs.step() + ".");
    }
    if (runs.shared() == Shared.INPUT && runs.oneItem() && !runs.oneBuild() && place.isApart()) {
      return cannotTell(place.reason() + " But both crash on the same part of the same input.");
    }
    boolean silent = isBare(a) && isBare(b) && a.fault() == b.fault();
    boolean unnamed = runs.shared() == Shared.INPUT && hasOnlyAddresses(a) && hasOnlyAddresses(b);
    return place.is(UNKNOWN) && (silent || unnamed)
        ? same("Both end in a " + kind(a) + ", and nothing tells them apart.")
        : place.verdict();
  }

  private Comparison twoFaults(Nearness place) {
    String kinds = "One is a " + kind(a) + ", the other a " + kind(b) + ".";
    // Unreachable code traps in one build, and falls through to some other fault in another.
    if (runs.shared() == Shared.INPUT && runs.oneStep() && !eitherIs(FaultKind.KILLED)) {
      return same(kinds + " But both crash " + runs.step() + ".");
    }
    return place.isSame() && a.place().site() != null && b.place().site() != null
        ? cannotTell(kinds + " " + place.reason())
        : different(kinds);
  }

  /** The stack runs out at a random point of the recursion, so only its functions count. */
  private Comparison overflows(Nearness place) {
    if (a.fault() != b.fault()) {
      Fingerprint other = a.fault() == FaultKind.STACK_OVERFLOW ? b : a;
      String kinds = "One is a " + kind(a) + ", the other a " + kind(b) + ".";
      if (other.fault() != FaultKind.MEMORY_ACCESS && other.fault() != FaultKind.UNKNOWN) {
        return different(kinds);
      } else if (runs.inSearch() && isBare(other) && other.fault() == FaultKind.MEMORY_ACCESS) {
        return same(kinds + " A crash handler often prints nothing after a stack overflow.");
      }
      return place.isApart() ? different(kinds) : cannotTell(kinds + " " + place.reason());
    }
    if (a.recursion().isEmpty() || b.recursion().isEmpty()) {
      if (runs.addresses().mostCallsAreShared()) {
        return same("Both overflow the stack in a recursion through the same addresses.");
      }
      boolean comparable = runs.addresses().isKnown() && runs.oneBuild();
      if (comparable || runs.passesDiffer()) {
        return different("Both overflow the stack, but in different recursions.");
      }
      return runs.inSearch() || place.isSame()
          ? same("Both overflow the stack, and nothing tells them apart.")
          : cannotTell(
              "Both overflow the stack, but without function names the recursions cannot be"
                  + " compared.");
    }
    var common = new TreeSet<>(a.recursion());
    common.retainAll(b.recursion());
    if (common.isEmpty()) {
      return different(
          "One recursion is through %s, the other through %s."
              .formatted(a.recursion().first(), b.recursion().first()));
    }
    String both = "Both overflow the stack in a recursion through " + common.first();
    return runs.shared() == Shared.INPUT
            || common.size() * 2 >= Math.max(a.recursion().size(), b.recursion().size())
        ? same(both + ".")
        : cannotTell(both + ", but most of their functions differ.");
  }

  /** True if only the signal is known. */
  private static boolean isBare(Fingerprint print) {
    return print.place().trail().isEmpty() && print.passKey() == null;
  }

  private static boolean hasOnlyAddresses(Fingerprint print) {
    return !print.place().trail().isEmpty()
        && print.place().site() == null
        && print.passKey() == null;
  }

  private boolean either(Failure.Kind kind) {
    return a.failure().kind() == kind || b.failure().kind() == kind;
  }

  private boolean both(Failure.Kind kind) {
    return a.failure().kind() == kind && b.failure().kind() == kind;
  }

  private boolean eitherIs(FaultKind fault) {
    return a.fault() == fault || b.fault() == fault;
  }

  private static String compiler(Fingerprint print) {
    Failure failure = print.failure();
    return failure.kind() == Failure.Kind.COMPILER_CRASH && failure.tool() != null
        ? failure.tool().name()
        : "";
  }

  private static String kind(Fingerprint print) {
    return print.fault() == FaultKind.UNKNOWN
        ? "crash with no message"
        : "crash (" + print.fault().words() + ")";
  }
}
