package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Verdicts.cannotTell;
import static dev.inquest.triage.signature.Verdicts.different;
import static dev.inquest.triage.signature.Verdicts.same;

import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.model.Tool;
import dev.inquest.triage.Comparison;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Whether two failures happened in one place, from the best evidence that both have. */
final class PlaceMatch {
  /** How many calls two builds may differ by through inlining or missing names. */
  private static final int NEAR = 4;

  private final Fingerprint a;
  private final Fingerprint b;

  PlaceMatch(Fingerprint a, Fingerprint b) {
    this.a = a;
    this.b = b;
  }

  Comparison verdict() {
    boolean clear = !a.place().isHidden() && !b.place().isHidden();
    Location line = a.failure().location();
    if (a.file() != null
        && line != null
        && line.column() != null
        && line.equals(b.failure().location())) {
      return same("Both fail at " + line.brief() + ".");
    }
    Comparison verdict = clear ? null : byOffsets();
    verdict = verdict != null ? verdict : byNames();
    verdict = verdict != null ? verdict : byLine();
    return verdict != null ? verdict : byPass();
  }

  /** Within one build, offsets are exact. */
  private @Nullable Comparison byOffsets() {
    List<String> left = a.place().offsets();
    List<String> right = b.place().offsets();
    if (left.isEmpty() || right.isEmpty()) {
      return null;
    }
    int depth = Math.min(left.size(), right.size());
    int equal = 0;
    while (equal < depth && samePlace(left.get(equal), right.get(equal))) {
      equal++;
    }
    boolean exact = left.getFirst().contains("+") && right.getFirst().contains("+");
    if (equal == depth && (exact || depth > 1) && !passesDiffer()) {
      return same("Both stacks have the same offsets, from " + left.getFirst() + " on.");
    }
    if (equal == 0 && exact && !Collections.disjoint(left, right)) {
      // Two instructions of one function have one caller.
      return depth > 1 && left.get(1).equals(right.get(1))
          ? null
          : different(
              "In one build, they fail at " + left.getFirst() + " and " + right.getFirst() + ".");
    }
    // The equal frames may be those of a crash handler or a shared function, whatever the bug.
    boolean unnamed = a.place().site() == null || a.place().isOnlyShared();
    return equal > 0 && equal < depth && unnamed && !passesDiffer() && !sameInput()
        ? cannotTell("The stacks start alike and then part, and have no names to say why.")
        : null;
  }

  /** Modules are loaded at whole pages, so an address and its offset end alike. */
  private static boolean samePlace(String left, String right) {
    return (left.contains("+") && right.contains("+"))
        ? left.equals(right)
        : StringUtils.right(left, 3).equals(StringUtils.right(right, 3));
  }

  private @Nullable Comparison byNames() {
    String left = a.place().site();
    String right = b.place().site();
    if (left == null || right == null) {
      return null;
    }
    if (left.equals(right)) {
      return atOneSite(left);
    }
    Comparison verdict = within(a.place(), b.place());
    verdict = verdict != null ? verdict : within(b.place(), a.place());
    if (verdict != null) {
      return verdict;
    }
    String both = "One fails in " + left + ", the other in " + right;
    if (lastPart(left).equals(lastPart(right)) && callersOverlap() && !areSiblings(left, right)) {
      return same(both + ": one function, moved, with the same callers.");
    }
    String top = a.place().names().getFirst();
    return top.equals(b.place().names().getFirst())
            && a.failure().kind() != Failure.Kind.COMPILER_CRASH
        ? cannotTell(
            "Both fail in "
                + top
                + ", but one under "
                + left
                + " and the other under "
                + right
                + ".")
        : different(both + ".");
  }

  /** Two classes' overrides of one method are two functions, and so are two lambdas. */
  private static boolean areSiblings(String left, String right) {
    return left.endsWith("}") || !owner(left).equals(owner(right));
  }

  /** The class of a method; empty for a function, whose namespace may change. */
  private static String owner(String name) {
    String scope = lastPart(StringUtils.substringBeforeLast(name, "::"));
    return name.contains("::") && !scope.isEmpty() && Character.isUpperCase(scope.charAt(0))
        ? scope
        : "";
  }

  private Comparison atOneSite(String site) {
    List<String> left = a.place().names();
    List<String> right = b.place().names();
    boolean hidden = a.place().isHidden() || b.place().isHidden();
    if (!left.contains(right.getFirst()) && !right.contains(left.getFirst())) {
      String tops = left.getFirst() + " and " + right.getFirst();
      return hidden
          ? different("Below " + site + ", they fail in " + tops + ".")
          : cannotTell("Both fail in a call from " + site + ", but in " + tops + ".");
    }
    boolean onlyShared = a.place().isOnlyShared() || b.place().isOnlyShared();
    if ((hidden && passesDiffer()) || (onlyShared && a.passKey() != null && b.passKey() != null)) {
      return byPass();
    }
    // A compiler's big functions lie above many bugs.
    boolean deep = Math.max(a.place().unnamedAboveSite(), b.place().unnamedAboveSite()) > 1;
    boolean vague = onlyShared || (deep && left.getFirst().equals(site));
    if (vague && a.failure().kind() == Failure.Kind.COMPILER_CRASH && !sameInput()) {
      return cannotTell(
          "Both fail in or below " + site + ", but the frames that matter have no names.");
    }
    String leftFile = a.place().siteFile();
    String rightFile = b.place().siteFile();
    if (!site.contains("::")
        && leftFile != null
        && rightFile != null
        && !leftFile.equals(rightFile)) {
      return cannotTell("Both fail in a function called " + site + ", but in different files.");
    }
    boolean manyWays = a.gist().text().equals("memory leak") || passesDiffer();
    if (manyWays && !nearCallers(a).isEmpty() && !nearCallers(b).isEmpty() && !callersOverlap()) {
      return cannotTell("Both fail in " + site + ", but it is called from unrelated code.");
    }
    return same(hidden ? "Both fail below " + site + "." : "Both fail in " + site + ".");
  }

  /** Whether the site of {@code coarse} is a near caller of that of {@code fine}. */
  private @Nullable Comparison within(Place coarse, Place fine) {
    String site = Objects.requireNonNull(coarse.site());
    int depth = fine.callers().indexOf(site);
    if (depth < 0 || (depth > NEAR && !coarse.isHidden() && !site.equals(fine.hostFunction()))) {
      return null;
    }
    String inner = fine.site();
    if (site.equals(fine.hostFunction()) && !coarse.showsInlining()) {
      return same("Both fail in " + site + ", into which " + inner + " is inlined.");
    }
    if (coarse.showsInlining() && !coarse.isHidden() && !site.equals(fine.hostFunction())) {
      return null;
    }
    boolean sameTop = coarse.names().getFirst().equals(fine.names().getFirst());
    return sameTop || samePassAndSubject()
        ? same("Both fail below " + site + "; only one stack names " + inner + ".")
        : cannotTell("One fails in " + inner + "; the other shows only its caller, " + site + ".");
  }

  /** For checks that name their own place, when a stack is missing. */
  private @Nullable Comparison byLine() {
    Location left = a.failure().location();
    Location right = b.failure().location();
    if (a.file() == null || b.file() == null || left == null || right == null) {
      return null;
    }
    String both = left.brief() + " and " + right.brief();
    if (!a.file().equals(b.file())) {
      return different("They fail at " + both + ".");
    }
    if (Objects.equals(left.line(), right.line())) {
      // cl.exe reports most crashes of its front end from one line.
      return a.hasMessage() && !passesDiffer() ? same("Both fail at " + left.brief() + ".") : null;
    }
    return sameVersion()
        ? different("In one version, they fail at " + both + ".")
        : drifted(left, right);
  }

  /** Edits elsewhere in a file move a check's line, but not its column. */
  private @Nullable Comparison drifted(Location left, Location right) {
    if (left.column() == null
        || right.column() == null
        || passesDiffer()
        || a.failure().kind() == Failure.Kind.SANITIZER) {
      return null;
    }
    String both = left.brief() + " and " + right.brief();
    return left.column().equals(right.column())
        ? same("They fail at " + both + ", in the same column: the line has moved.")
        : cannotTell("They fail at " + both + ", and no stack says if that is one function.");
  }

  private Comparison byPass() {
    String pass = a.failure().pass();
    if (passesDiffer()) {
      return different("One fails in " + pass + ", the other in " + b.failure().pass() + ".");
    }
    if (samePassAndSubject()) {
      return same("Both fail in " + pass + " on the same input; names would make it certain.");
    }
    if (pass != null && b.failure().pass() != null) {
      return a.hasMessage() && b.hasMessage() && a.file() != null && a.file().equals(b.file())
          ? same("Both fail in " + pass + ", in the same file.")
          : cannotTell("Both fail in " + pass + ", but no named frames say whether in one place.");
    }
    return cannotTell("Without named frames in both stacks, nothing shows that the place is one.");
  }

  boolean passesDiffer() {
    return a.passKey() != null && b.passKey() != null && !a.passKey().equals(b.passKey());
  }

  private boolean samePassAndSubject() {
    return a.passKey() != null && a.passKey().equals(b.passKey()) && sameInput();
  }

  private boolean sameInput() {
    return a.subject() != null && a.subject().equals(b.subject());
  }

  boolean callersOverlap() {
    return !Collections.disjoint(nearCallers(a), nearCallers(b));
  }

  private static List<String> nearCallers(Fingerprint print) {
    return print.place().callers().stream().skip(1).limit(NEAR).map(PlaceMatch::lastPart).toList();
  }

  private boolean sameVersion() {
    Tool left = a.failure().tool();
    Tool right = b.failure().tool();
    // Builds from source keep one version through many commits.
    return left != null
        && right != null
        && left.commit() != null
        && left.commit().equals(right.commit());
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf(':') + 1);
  }
}
