package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Nearness.Level.DOUBTFUL;
import static dev.inquest.triage.signature.Nearness.Level.ELSEWHERE;
import static dev.inquest.triage.signature.Nearness.Level.OTHER_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.SAME_FUNCTION;
import static dev.inquest.triage.signature.Nearness.Level.SAME_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.SAME_STEP;
import static dev.inquest.triage.signature.Nearness.Level.SOME_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.UNKNOWN;

import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.text.event.CommonLines;
import dev.inquest.triage.Comparison.Shared;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Whether two failures happened in one place, from the best evidence that both have: addresses
 * where names are missing, then names, the check's own line, and the pass.
 */
final class PlaceMatch {
  /** How many calls two builds may differ by through inlining or missing names. */
  private static final int NEAR = 4;

  /**
   * This many unnamed frames must agree, as the top few may be helpers that any bug goes through.
   */
  private static final int CALLS_THAT_MUST_AGREE = 4;

  /** A shorter name, such as {@code run} or {@code visit}, is found in many modules. */
  private static final int SHORTEST_UNIQUE_NAME = 10;

  private final RunPair runs;
  private final Fingerprint a;
  private final Fingerprint b;

  PlaceMatch(RunPair runs) {
    this.runs = runs;
    this.a = runs.a();
    this.b = runs.b();
  }

  Nearness nearness() {
    Location line = a.checkLocation();
    if (line != null && line.column() != null && line.equals(b.checkLocation())) {
      return SAME_STATEMENT.because("Both fail at " + line.brief() + ".");
    }
    Nearness found = a.place().isHidden() || b.place().isHidden() ? byAddresses() : null;
    found = found != null ? found : byNames();
    found = found != null ? found : byCheck();
    return found != null ? found : byPass();
  }

  private @Nullable Nearness byAddresses() {
    AddressMatch addresses = runs.addresses();
    if (!addresses.isKnown() || runs.passesDiffer()) {
      return null;
    }
    int equal = addresses.equalCalls();
    boolean whole =
        equal == addresses.depth()
            && (equal > 1 || addresses.topsAreIdentical() || runs.oneBuild());
    // A reduced input may reach the same crash through other outer callers.
    if (whole || (runs.shared() == Shared.BUILD && equal >= CALLS_THAT_MUST_AGREE)) {
      return SAME_STATEMENT.because(
          "Both stacks have the same offsets, from " + addresses.firstTop() + " on.");
    }
    if (equal > 0) {
      String site = a.place().site();
      if (site != null && !a.place().isOnlyShared() && addresses.agreeIn(site)) {
        return null;
      }
      boolean unnamed = site == null || b.place().site() == null || site.equals(b.place().site());
      return unnamed
              && equal < addresses.depth()
              && !(runs.shared() != Shared.BUILD && runs.oneItem())
          ? DOUBTFUL.because("The top frames match, but their callers differ and have no names.")
          : null;
    }
    String both = addresses.firstTop() + " and " + addresses.secondTop();
    if (addresses.haveOneCaller()) {
      return runs.areOneCrashAtTwoAddresses()
          ? SAME_FUNCTION.because("Both have the same caller, and fail at " + both + ".")
          : SOME_STATEMENT.because("Both have the same caller, but fail at " + both + ".");
    }
    boolean oneFunction = a.place().names().stream().limit(1).anyMatch(this::isTopOfBoth);
    return runs.oneBuild() && !oneFunction
        ? ELSEWHERE.because("In the same build, they fail at " + both + ", with different callers.")
        : null;
  }

  private boolean isTopOfBoth(String name) {
    return name.equals(a.place().trail().getFirst().name())
        && name.equals(b.place().trail().getFirst().name());
  }

  private @Nullable Nearness byNames() {
    String left = a.place().site();
    String right = b.place().site();
    if (left == null || right == null) {
      return null;
    }
    if (left.equals(right)) {
      return atOneSite(left);
    }
    Nearness found = within(a.place(), b.place());
    found = found != null ? found : within(b.place(), a.place());
    if (found != null) {
      return found;
    }
    if (isOneFunctionUnderTwoNames(left, right)) {
      Nearness lines = LineMatch.of(runs, left);
      return lines.level().because(lines.reason() + " The other stack calls it " + right + ".");
    }
    String both = "One fails in " + left + ", the other in " + right;
    if (mayBeRenamed()) {
      return DOUBTFUL.because(both + ", which may be one function, renamed.");
    }
    String top = a.place().names().getFirst();
    return top.equals(b.place().names().getFirst()) && !inCompiler()
        ? DOUBTFUL.because(
            "Both fail in %s, but one under %s and the other under %s.".formatted(top, left, right))
        : ELSEWHERE.because(both + ".");
  }

  /**
   * True if the names can be one function: debuggers omit scopes that symbolizers print, and a
   * compiler's code moves between namespaces.
   */
  private boolean isOneFunctionUnderTwoNames(String left, String right) {
    String file = a.place().siteFile();
    if ((isLambda(left)
            && isLambda(right)
            && (left.equals(Place.LAMBDA) || right.equals(Place.LAMBDA)))
        || left.endsWith("::" + right)
        || right.endsWith("::" + left)) {
      return file != null && file.equals(b.place().siteFile()) && !runs.oneSource();
    }
    String name = unscoped(left);
    return inCompiler()
        && name.equals(unscoped(right))
        && name.length() >= SHORTEST_UNIQUE_NAME
        && !name.contains("{")
        && callersOverlap()
        && !runs.oneSource();
  }

  private static boolean isLambda(String name) {
    return name.equals(Place.LAMBDA) || name.endsWith("{lambda}");
  }

  /** Two functions of one file, with the same text on the line that failed. */
  private boolean mayBeRenamed() {
    return a.sourceLine() != null
        && a.sourceLine().equals(b.sourceLine())
        && Objects.equals(a.place().siteFile(), b.place().siteFile())
        && !runs.oneSource();
  }

  /** {@code Class::method} or {@code function}, without the namespaces or modules. */
  private static String unscoped(String name) {
    String scope = lastPart(StringUtils.substringBeforeLast(name, "::"));
    return name.contains("::") && !scope.isEmpty() && Character.isUpperCase(scope.charAt(0))
        ? scope + "::" + lastPart(name)
        : lastPart(name);
  }

  private Nearness atOneSite(String site) {
    List<String> left = a.place().names();
    List<String> right = b.place().names();
    boolean hidden = a.place().isHidden() || b.place().isHidden();
    String leftFile = a.place().siteFile();
    String rightFile = b.place().siteFile();
    if (leftFile != null && rightFile != null && !leftFile.equals(rightFile)) {
      boolean otherText =
          a.sourceLine() != null
              && b.sourceLine() != null
              && !a.sourceLine().equals(b.sourceLine());
      String reason = "Both fail in a function called " + site + ", but in different files.";
      if (!site.contains("::") && (runs.oneSource() || otherText)) {
        return ELSEWHERE.because(reason);
      } else if (!site.contains("::") && !(inCompiler() && runs.twoVersions())) {
        return DOUBTFUL.because(reason);
      }
    }
    if (!left.contains(right.getFirst())
        && !right.contains(left.getFirst())
        && !unscoped(left.getFirst()).equals(unscoped(right.getFirst()))) {
      String tops = left.getFirst() + " and " + right.getFirst();
      return hidden
          ? ELSEWHERE.because("Below " + site + ", they fail in " + tops + ".")
          : DOUBTFUL.because("Both fail in a call from " + site + ", but in " + tops + ".");
    }
    boolean onlyShared = a.place().isOnlyShared() || b.place().isOnlyShared();
    if ((hidden && runs.passesDiffer())
        || (onlyShared && a.passKey() != null && b.passKey() != null)) {
      return byPass();
    }
    // Many unrelated bugs crash in unnamed callees of one large compiler function.
    boolean deep = Math.max(a.place().unnamedAboveSite(), b.place().unnamedAboveSite()) > 1;
    boolean vague = onlyShared || (deep && left.getFirst().equals(site));
    if (vague && inCompiler() && !runs.oneItem()) {
      return UNKNOWN.because(
          "Both fail in or below " + site + ", but the frames that matter have no names.");
    }
    boolean manyWays = a.gist().text().equals("memory leak") || runs.passesDiffer();
    if (manyWays && !nearCallers(a).isEmpty() && !nearCallers(b).isEmpty() && !callersOverlap()) {
      return DOUBTFUL.because("Both fail in " + site + ", but it is called from unrelated code.");
    }
    Nearness lines = LineMatch.of(runs, site);
    // The true site may be one of the unnamed frames, so two calls from here leave it open.
    return !hidden
        ? lines
        : lines.isSame() || runs.inSearch()
            ? SAME_FUNCTION.because("Both fail below " + site + ".")
            : SOME_STATEMENT.because(lines.reason());
  }

  /** Whether the site of {@code coarse} is a near caller of that of {@code fine}. */
  private @Nullable Nearness within(Place coarse, Place fine) {
    String site = Objects.requireNonNull(coarse.site());
    int depth = fine.callers().indexOf(site);
    boolean host = site.equals(fine.hostFunction());
    if (depth < 0 || (depth > NEAR && !coarse.isHidden() && !host)) {
      return null;
    }
    String inner = fine.site();
    Location line = coarse.siteLocation();
    Location call = fine.callerLines().get(site);
    if (!coarse.isHidden() && line != null && LineMatch.hasLine(line)) {
      // The optimizer may inline a function and keep no record of it but the line of the call.
      if (call != null && call.brief().equals(line.brief()) && !runs.oneBuild()) {
        return SAME_FUNCTION.because(
            "Both fail at "
                + line.brief()
                + " in "
                + site
                + "; one build has inlined "
                + inner
                + ".");
      }
      // Between versions lines move, so the call may be on that line now.
      boolean near = call != null && (runs.twoVersions() || LineMatch.isBlurred(runs, call, line));
      if (host ? call != null && !near : !near || depth > 1) {
        return null;
      }
    } else if (host) {
      return runs.oneBuild() && runs.addresses().isKnown() && runs.addresses().equalCalls() == 0
          ? SOME_STATEMENT.because(
              "Both fail in " + site + ", but at two addresses of the same build.")
          : SAME_FUNCTION.because(
              "Both fail in " + site + ", into which " + inner + " is inlined.");
    } else if (!coarse.isHidden() && runs.oneBuild()) {
      return null;
    }
    boolean sameTop = coarse.names().getFirst().equals(fine.names().getFirst());
    return sameTop || (runs.shared() != Shared.BUILD && runs.oneStep())
        ? SAME_FUNCTION.because("Both fail below " + site + "; only one stack names " + inner + ".")
        : UNKNOWN.because(
            "One fails in " + inner + "; the other shows only its caller, " + site + ".");
  }

  /** Compares the locations that the messages give, for when a stack is missing. */
  private @Nullable Nearness byCheck() {
    Location left = a.checkLocation();
    Location right = b.checkLocation();
    if (left == null || right == null) {
      return null;
    }
    String both = left.brief() + " and " + right.brief();
    if (!Objects.equals(a.file(), b.file())) {
      return ELSEWHERE.because("They fail at " + both + ".");
    }
    String function = a.failure().details().get(CommonLines.IN_FUNCTION);
    String otherFunction = b.failure().details().get(CommonLines.IN_FUNCTION);
    boolean named = function != null && otherFunction != null;
    if (named && !Objects.equals(function, otherFunction) && !inCompiler()) {
      return ELSEWHERE.because(
          "One fails in " + function + ", the other in " + otherFunction + ".");
    }
    if (Objects.equals(left.line(), right.line())) {
      if (a.hasExactColumn() && LineMatch.columnsDiffer(left, right)) {
        return (runs.twoVersions() ? DOUBTFUL : OTHER_STATEMENT)
            .because("Both fail at " + left.brief() + ", but in different columns.");
      }
      // cl.exe reports most crashes of its front end from one line.
      return a.hasMessage() && !runs.passesDiffer()
          ? SAME_STATEMENT.because("Both fail at " + left.brief() + ".")
          : null;
    }
    if (runs.oneSource()) {
      return ELSEWHERE.because("In the same version, they fail at " + both + ".");
    }
    if (named && Objects.equals(function, otherFunction)) {
      return LineMatch.of(runs, Objects.requireNonNull(function));
    }
    boolean otherColumn = a.hasExactColumn() && LineMatch.columnsDiffer(left, right);
    return runs.passesDiffer() || runs.oneStep()
        ? null
        : (otherColumn ? DOUBTFUL : UNKNOWN)
            .because(
                "They fail at "
                    + both
                    + ". Without stacks, that may be one statement that moved, or two.");
  }

  private Nearness byPass() {
    String pass = a.failure().pass();
    if (runs.passesDiffer()) {
      return ELSEWHERE.because(
          "One fails in " + pass + ", the other in " + b.failure().pass() + ".");
    }
    if (runs.oneStep()) {
      return SAME_STEP.because("Both fail " + runs.step() + "; symbols would confirm it.");
    }
    return UNKNOWN.because(
        pass != null && b.failure().pass() != null
            ? "Both fail in "
                + pass
                + ", but without named frames the crash sites cannot be compared."
            : "Without named frames in both stacks, the crash sites cannot be compared.");
  }

  boolean callersOverlap() {
    return !Collections.disjoint(nearCallers(a), nearCallers(b));
  }

  /** Whether some function near the top of one stack is near the top of the other. */
  boolean topsOverlap() {
    return !Collections.disjoint(
        a.place().names().stream().limit(2).map(PlaceMatch::unscoped).toList(),
        b.place().names().stream().limit(2).map(PlaceMatch::unscoped).toList());
  }

  private boolean inCompiler() {
    return a.failure().kind() == Failure.Kind.COMPILER_CRASH;
  }

  private static List<String> nearCallers(Fingerprint print) {
    return print.place().callers().stream().skip(1).limit(NEAR).map(PlaceMatch::lastPart).toList();
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf(':') + 1);
  }
}
