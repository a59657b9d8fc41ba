package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Nearness.Level.OTHER_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.SAME_FUNCTION;
import static dev.inquest.triage.signature.Nearness.Level.SAME_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.SOME_STATEMENT;

import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whether two failures in one function are at one statement. Two line numbers may be two
 * statements, or one that an edit has moved, so a difference counts only with proof of which.
 */
final class LineMatch {
  private static final int BLUR = 2;

  /** A caller that both stacks have, with its line in each. */
  private record Caller(Location left, Location right) {
    int shift() {
      return line(right) - line(left);
    }
  }

  private final RunPair runs;
  private final Fingerprint a;
  private final Fingerprint b;
  private final String function;

  private LineMatch(RunPair runs, String function) {
    this.runs = runs;
    this.a = runs.a();
    this.b = runs.b();
    this.function = function;
  }

  /** Both sites must be known to be one function, which the reason calls {@code function}. */
  static Nearness of(RunPair runs, String function) {
    return new LineMatch(runs, function).nearness();
  }

  private Nearness nearness() {
    // Prefer the line in an assertion's message: the optimizer may merge the calls that report
    // several checks.
    boolean checks = hasLine(a.checkLocation()) && hasLine(b.checkLocation());
    Location left = checks ? a.checkLocation() : a.place().siteLocation();
    Location right = checks ? b.checkLocation() : b.place().siteLocation();
    if (left == null || right == null || !hasLine(left) || !hasLine(right)) {
      return byAddress();
    }
    return line(left) == line(right) ? onOneLine(left, right) : onTwoLines(left, right, checks);
  }

  private Nearness byAddress() {
    AddressMatch addresses = runs.addresses();
    if (addresses.agreeIn(function) && (addresses.topsAreIdentical() || runs.oneBuild())) {
      return SAME_STATEMENT.because("Both fail at the same address in " + function + ".");
    }
    boolean comparable = runs.oneBuild() || (!runs.twoVersions() && addresses.mayBeOneBuild());
    if (a.place().isOtherFunctionOfSameName(b.place())
        && (comparable || addresses.mayBeOneBuild())) {
      return (comparable ? OTHER_STATEMENT : SOME_STATEMENT)
          .because("They fail in two functions called " + function + ".");
    }
    // Only a shared input says that two addresses in two builds are one statement.
    return (comparable || !runs.oneInput())
            && addresses.disagreeIn(function)
            && !runs.areOneCrashAtTwoAddresses()
        ? SOME_STATEMENT.because(
            "Both fail in " + function + ", but at two addresses. Line numbers would decide.")
        : SAME_FUNCTION.because("Both fail in " + function + ".");
  }

  private Nearness onOneLine(Location left, Location right) {
    String both = "Both fail in " + function + ", at " + left.brief();
    if (columnsDiffer(left, right) && (a.hasExactColumn() || runs.oneBuild())) {
      boolean unedited =
          runs.oneSource()
              || (!runs.twoVersions() && callers().stream().allMatch(it -> it.shift() == 0));
      if (!runs.areOneCrashAtTwoAddresses()) {
        return (unedited ? OTHER_STATEMENT : SOME_STATEMENT)
            .because(both + ", but in columns " + left.column() + " and " + right.column() + ".");
      }
    }
    return textsDiffer() && !runs.twoVersions()
        ? SOME_STATEMENT.because(both + ", but the line's text differs.")
        : SAME_STATEMENT.because(both + ".");
  }

  private Nearness onTwoLines(Location left, Location right, boolean checks) {
    String both = "in " + function + ", at lines " + line(left) + " and " + line(right);
    boolean sameText = a.sourceLine() != null && a.sourceLine().equals(b.sourceLine());
    if (!checks && !textsDiffer() && runs.addresses().agreeIn(function) && isTopUnmoved()) {
      return SAME_STATEMENT.because(
          "Both fail " + both + ", at the same address: the line has moved.");
    }
    if (runs.oneSource()) {
      return runs.areOneCrashAtTwoAddresses()
          ? SAME_FUNCTION.because("Both fail in " + function + ", a few instructions apart.")
          : OTHER_STATEMENT.because("They fail " + both + " of the same build.");
    }
    List<Caller> callers = callers();
    List<Caller> below =
        callers.stream()
            .filter(
                it -> it.left().fileName().equals(left.fileName()) && line(it.left()) > line(left))
            .toList();
    if (!sameText && below.stream().anyMatch(it -> it.shift() == 0)) {
      return !checks && isBlurred(runs, left, right)
          ? SOME_STATEMENT.because(
              "They fail " + both + ", but optimised code can be off by a line or two.")
          : OTHER_STATEMENT.because(
              "They fail "
                  + both
                  + ". A caller further down the file is on the same line in both, so the code has"
                  + " not moved.");
    }
    if (sameText) {
      return SAME_STATEMENT.because(
          "Both fail " + both + ", on the same source text: the line has moved.");
    }
    int shift = line(right) - line(left);
    long movedAlike =
        callers.stream()
            .filter(it -> it.shift() == shift && it.left().fileName().equals(left.fileName()))
            .count();
    // Two neighbouring statements are often reached from two neighbouring calls.
    boolean moved = Math.abs(shift) == 1 ? movedAlike > 1 : movedAlike > 0 || blockMoved(shift);
    if (textsDiffer()) {
      boolean blurred = !checks && isBlurred(runs, left, right);
      return (moved || blurred || runs.twoVersions() ? SOME_STATEMENT : OTHER_STATEMENT)
          .because("They fail " + both + ", whose source text differs.");
    }
    boolean otherColumn = a.hasExactColumn() && columnsDiffer(left, right);
    if (moved && !otherColumn) {
      return SAME_STATEMENT.because(
          "Both fail " + both + ", and other code in the file has moved by as many lines.");
    }
    return runs.oneInput()
            && (runs.twoVersions() || !runs.oneBuild())
            && (!otherColumn || a.failure().kind() == Failure.Kind.COMPILER_CRASH)
        ? SAME_FUNCTION.because(
            "Both fail in " + function + " on the same input, in two versions of the source.")
        : SOME_STATEMENT.because(
            "They fail " + both + ". That may be one statement that moved, or two.");
  }

  /**
   * True if the lines are close enough for an optimizer to have attributed one instruction to
   * either.
   */
  static boolean isBlurred(RunPair runs, Location left, Location right) {
    return runs.addresses().showTwoBuilds() && Math.abs(line(left) - line(right)) <= BLUR;
  }

  private boolean isTopUnmoved() {
    return runs.addresses().topsAreIdentical() || runs.addresses().equalCalls() > 1;
  }

  private boolean textsDiffer() {
    return a.sourceLine() != null
        && b.sourceLine() != null
        && !Objects.equals(a.sourceLine(), b.sourceLine());
  }

  /** Whether the line where a sanitizer saw the block allocated or freed has moved that far. */
  private boolean blockMoved(int shift) {
    int stacks = Math.min(a.failure().stacks().size(), b.failure().stacks().size());
    for (int stack = 1; stack < stacks && a.failure().kind() == Failure.Kind.SANITIZER; stack++) {
      Place left = Place.of(a.failure(), stack);
      Place right = Place.of(b.failure(), stack);
      Location here = left.siteLocation();
      Location there = right.siteLocation();
      if (here != null
          && there != null
          && Objects.equals(left.site(), right.site())
          && line(there) - line(here) == shift) {
        return true;
      }
    }
    return false;
  }

  private List<Caller> callers() {
    Map<String, Location> right = b.place().callerLines();
    var callers = new ArrayList<Caller>();
    a.place()
        .callerLines()
        .forEach(
            (name, here) -> {
              Location there = right.get(name);
              if (there != null) {
                callers.add(new Caller(here, there));
              }
            });
    return callers;
  }

  static boolean columnsDiffer(Location left, Location right) {
    return left.column() != null
        && right.column() != null
        && left.column() > 0
        && right.column() > 0
        && !left.column().equals(right.column());
  }

  static boolean hasLine(@Nullable Location location) {
    return location != null && line(location) > 0;
  }

  static int line(Location location) {
    return Objects.requireNonNullElse(location.line(), 0);
  }
}
