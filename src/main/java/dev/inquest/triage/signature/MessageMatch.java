package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Nearness.Level.DOUBTFUL;
import static dev.inquest.triage.signature.Nearness.Level.ELSEWHERE;
import static dev.inquest.triage.signature.Nearness.Level.OTHER_STATEMENT;
import static dev.inquest.triage.signature.Nearness.Level.SAME_STATEMENT;
import static dev.inquest.triage.signature.Verdicts.cannotTell;
import static dev.inquest.triage.signature.Verdicts.different;
import static dev.inquest.triage.signature.Verdicts.prefixed;
import static dev.inquest.triage.signature.Verdicts.same;

import dev.inquest.model.Failure;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Comparison.Shared;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Whether two failures that both have a message are one bug. */
final class MessageMatch {
  private static final String CANNOT_SELECT = "Cannot select: ";

  /** The first character of the value that {@code assert_eq!} prints tells its type. */
  private static final Pattern LEFT_VALUE =
      Pattern.compile("\\bleft: `?(?:(-?\\d)|(\")|(')|(\\[)|(\\()|(true|false)\\b|(Some|None)\\b)");

  private static final Pattern BLOCK_SIZE = Pattern.compile("(\\d++)-byte region");

  private final RunPair runs;
  private final Fingerprint a;
  private final Fingerprint b;
  private final PlaceMatch places;
  private final Nearness place;

  private MessageMatch(RunPair runs) {
    this.runs = runs;
    this.a = runs.a();
    this.b = runs.b();
    this.places = new PlaceMatch(runs);
    this.place = places.nearness();
  }

  static Comparison of(RunPair runs) {
    var match = new MessageMatch(runs);
    Gist left = runs.a().gist();
    Gist right = runs.b().gist();
    if (!left.text().equals(right.text())) {
      return match.twoMessages("One says " + left.quoted() + ", the other " + right.quoted() + ".");
    }
    String said = "Both say " + left.quoted() + ".";
    if (match.either(Gist.Kind.VERIFIER)) {
      return match.fromVerifier(said);
    }
    return match.either(Gist.Kind.COMMON) ? prefixed(said, match.common()) : match.specific(said);
  }

  private Comparison fromVerifier(String said) {
    String left = passVerified(a);
    String right = passVerified(b);
    return left.isEmpty() || right.isEmpty() || left.equals(right)
        ? same(said)
        : cannotTell(
            said + " But one says it after " + left + ", and the other after " + right + ".");
  }

  /** For a message that many bugs share, the place decides. */
  private Comparison common() {
    int type = comparedType(a);
    int otherType = comparedType(b);
    if (type > 0 && otherType > 0 && type != otherType && !place.is(SAME_STATEMENT)) {
      return different("But they compare values of different types, on different lines.");
    }
    if (place.isSame()) {
      String doubt = sanitizerDoubt();
      return doubt == null ? place.verdict() : cannotTell(place.reason() + " " + doubt);
    }
    if (runs.shared() == Shared.INPUT && !place.is(OTHER_STATEMENT) && runs.oneStep()) {
      boolean unrelated =
          place.is(ELSEWHERE)
              && a.place().site() != null
              && b.place().site() != null
              && !places.callersOverlap()
              && !places.topsOverlap();
      return unrelated ? cannotTell(place.reason()) : same("Both fail " + runs.step() + ".");
    }
    // Functions are renamed between versions.
    boolean related =
        runs.oneStep()
            || (a.passKey() != null && a.passKey().equals(b.passKey()) && places.callersOverlap());
    return place.is(ELSEWHERE) && runs.twoVersions() && related ? undecided() : place.verdict();
  }

  /**
   * For a message that identifies its check, it takes proof of two such checks to make two bugs.
   */
  private Comparison specific(String said) {
    if (place.isSame() || place.is(OTHER_STATEMENT)) {
      return prefixed(said, place.verdict());
    }
    boolean sited = !a.place().isHidden() && !b.place().isHidden();
    boolean located = a.file() != null && b.file() != null;
    if (place.is(ELSEWHERE) && runs.oneSource() && (located || sited)) {
      return prefixed(said, located || !places.callersOverlap() ? place.verdict() : undecided());
    }
    if (runs.shared() == Shared.INPUT && runs.oneStep()) {
      return same(said + " Both fail " + runs.step() + ".");
    }
    if (located && !Objects.equals(a.file(), b.file())) {
      return sited && !(runs.twoVersions() && places.topsOverlap())
          ? prefixed(said, place.verdict())
          : cannotTell(said + " But it comes from two files.");
    }
    // GCC's "in tsubst, at pt.cc:1234" is the same for every assertion in that function.
    boolean mayBeTwoChecks =
        a.gist().namesOnlyFunction() && !runs.oneInput() && !place.is(ELSEWHERE);
    if (mayBeTwoChecks || (place.is(DOUBTFUL) && a.hasExactColumn() && !runs.twoVersions())) {
      return prefixed(said, undecided());
    }
    if (!place.is(ELSEWHERE)) {
      return same(said);
    }
    if (sited && located && !runs.passesDiffer()) {
      if (!places.callersOverlap()) {
        return prefixed(said, place.verdict());
      }
      return WordOverlap.hasUniqueExplanation(a.gist()) && isRenamed()
          ? same(
              said + " Its function was renamed: the callers are the same, and have moved alike.")
          : prefixed(said, undecided());
    }
    boolean unrelated = runs.passesDiffer() || sited || located;
    return unrelated && !places.callersOverlap() ? prefixed(said, undecided()) : same(said);
  }

  private boolean isRenamed() {
    Nearness lines = LineMatch.of(runs, "");
    return lines.is(SAME_STATEMENT) || (lines.isSame() && runs.shared() == Shared.INPUT);
  }

  /**
   * For two different messages. They may still be one bug: wording changes between versions, and
   * not all of the user's names can be blanked.
   */
  private Comparison twoMessages(String said) {
    String left = a.gist().text();
    String right = b.gist().text();
    if (left.startsWith(CANNOT_SELECT) && right.startsWith(CANNOT_SELECT)) {
      // The stack is the same for every node that the selector has no pattern for.
      boolean oneOpcode = left.contains(" = ") && opcode(left).equals(opcode(right));
      if (oneOpcode && runs.oneCommand()) {
        return same(said + " That is the same operation on the same input.");
      }
      return runs.shared() == Shared.INPUT || (oneOpcode && runs.inSearch())
          ? cannotTell(said)
          : different(said);
    }
    if (a.failure().kind() == Failure.Kind.SANITIZER
        && b.failure().kind() == Failure.Kind.SANITIZER) {
      // valgrind says "Invalid read" of what a sanitizer calls by its cause.
      boolean renamed = left.startsWith("Invalid ") != right.startsWith("Invalid ");
      return (renamed && place.isSame()) || (place.is(SAME_STATEMENT) && !runs.oneBuild())
          ? cannotTell(said + " " + place.reason())
          : different(said);
    }
    var overlap = new WordOverlap(a.gist(), b.gist());
    if (either(Gist.Kind.VERIFIER)) {
      boolean both = a.gist().kind() == b.gist().kind();
      if (runs.shared() == Shared.INPUT && both && overlap.isAlike()) {
        return cannotTell(said + " It may be the same verifier error, reworded.");
      }
      return (runs.oneCommand() || runs.oneStep() || places.callersOverlap())
              && !both
              && !runs.oneSource()
          ? cannotTell(said + " A verifier may catch early what makes a later pass fail.")
          : different(said);
    }
    if (runs.oneSource()) {
      boolean checks = a.gist().isCondition() || b.gist().isCondition();
      return !checks && overlap.isAlike() && place.is(SAME_STATEMENT)
          ? same(said + " But they come from the same statement. " + place.reason())
          : different(said);
    }
    return reworded(said, overlap);
  }

  /** Two messages of two builds, which may be two versions of one check. */
  private Comparison reworded(String said, WordOverlap overlap) {
    if (place.is(OTHER_STATEMENT)) {
      return different(said);
    }
    if (overlap.isAlike() && place.is(SAME_STATEMENT)) {
      return same(said + " It is the same check, reworded. " + place.reason());
    }
    boolean oneFunction = place.isInOneFunction() || places.topsOverlap();
    boolean code = a.gist().isCondition() && b.gist().isCondition();
    if (runs.oneStep()) {
      boolean related =
          runs.shared() == Shared.INPUT
              ? oneFunction
                  || isOneFileWithoutNames()
                  || overlap.isAlike()
                  || overlap.sharedWords() > (code ? 1 : 0)
              : oneFunction && overlap.isAlike();
      return related
          ? same(said + " But both fail " + runs.step() + ", in related checks.")
          : cannotTell(said + " But both fail " + runs.step() + ".");
    }
    boolean inCompiler = a.failure().kind() == Failure.Kind.COMPILER_CRASH;
    if (!overlap.isAlike()) {
      boolean sharesWords = overlap.sharedWords() > 0 && !runs.passesDiffer();
      if (!inCompiler || code || !runs.twoVersions() || !(place.isSame() || sharesWords)) {
        return different(said);
      }
      return runs.shared() == Shared.INPUT && (place.isSame() || places.callersOverlap())
          ? same(said + " But both come from the same code, on the same input.")
          : cannotTell(said + " One check may have replaced the other.");
    }
    if ((code && place.isInOneFunction())
        || (inCompiler
            && runs.shared() == Shared.INPUT
            && !runs.passesDiffer()
            && !place.is(ELSEWHERE))) {
      return same(said + " It is the same check, reworded.");
    }
    return place.is(ELSEWHERE) && !oneFunction && !(inCompiler && runs.twoVersions())
        ? different(said)
        : cannotTell(said + " It may be the same check, reworded.");
  }

  private boolean isOneFileWithoutNames() {
    return a.file() != null
        && Objects.equals(a.file(), b.file())
        && (a.place().site() == null || b.place().site() == null);
  }

  /**
   * Other evidence of two bugs in a sanitizer's reports: read against write, the block's size, or
   * where it was freed. Null if there is none.
   */
  private @Nullable String sanitizerDoubt() {
    String access = a.failure().details().get(Failure.ACCESS);
    String otherAccess = b.failure().details().get(Failure.ACCESS);
    if (access != null
        && otherAccess != null
        && !access.equals(otherAccess)
        && !place.is(SAME_STATEMENT)) {
      return "But one is a " + access + ", and the other a " + otherAccess + ".";
    }
    String size = blockSize(a);
    String otherSize = blockSize(b);
    if (size != null
        && otherSize != null
        && !size.equals(otherSize)
        && runs.oneCommand()
        && !place.is(SAME_STATEMENT)) {
      return "But the blocks have " + size + " and " + otherSize + " bytes.";
    }
    List<String> left = freedIn(a.failure());
    List<String> right = freedIn(b.failure());
    return left.isEmpty() || right.isEmpty() || !Collections.disjoint(left, right)
        ? null
        : "But the memory was freed in " + left.getFirst() + " and in " + right.getFirst() + ".";
  }

  private static @Nullable String blockSize(Fingerprint print) {
    Matcher size = BLOCK_SIZE.matcher(print.failure().details().getOrDefault("Memory", ""));
    return size.find() ? size.group(1) : null;
  }

  /**
   * The top two functions of the "freed by" stack, as a build may have inlined one. Leaves out
   * main, which every stack has.
   */
  private static List<String> freedIn(Failure failure) {
    return IntStream.range(1, failure.stacks().size())
        .filter(stack -> failure.stacks().get(stack).title().startsWith("freed by"))
        .mapToObj(stack -> Place.of(failure, stack).callers())
        .findFirst()
        .orElse(List.of())
        .stream()
        .limit(2)
        .filter(name -> !name.equals("main"))
        .toList();
  }

  /** A number for the type that {@code assert_eq!} compared; 0 if it is unknown. */
  private static int comparedType(Fingerprint print) {
    Matcher value = LEFT_VALUE.matcher(String.valueOf(print.failure().message()));
    return value.find()
        ? IntStream.rangeClosed(1, value.groupCount())
            .filter(group -> value.group(group) != null)
            .findFirst()
            .orElse(0)
        : 0;
  }

  /** The pass whose output a verifier rejected; empty if the report names only the verifier. */
  private static String passVerified(Fingerprint print) {
    String pass = Objects.requireNonNullElse(print.passKey(), "");
    return print.failure().details().getOrDefault("After pass", pass.contains("verif") ? "" : pass);
  }

  private static String opcode(String message) {
    return StringUtils.substringAfter(message, " = ");
  }

  private Comparison undecided() {
    return cannotTell(place.reason());
  }

  private boolean either(Gist.Kind kind) {
    return a.gist().kind() == kind || b.gist().kind() == kind;
  }
}
