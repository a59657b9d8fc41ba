package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Verdicts.cannotTell;
import static dev.inquest.triage.signature.Verdicts.different;
import static dev.inquest.triage.signature.Verdicts.prefixed;
import static dev.inquest.triage.signature.Verdicts.same;

import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Comparison.Shared;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Decides whether two failures are one bug: first by what went wrong, then by where. */
public final class Match {
  /** These share no code with LLVM or with each other. */
  private static final Set<String> SELF_CONTAINED = Set.of("gcc", "cl");

  /** Neighbouring assertions share short texts, such as "Invalid index". */
  private static final int TELLING_EXPLANATION = 30;

  private final Fingerprint a;
  private final Fingerprint b;
  private final PlaceMatch places;

  private Match(Fingerprint a, Fingerprint b) {
    this.a = a;
    this.b = b;
    this.places = new PlaceMatch(a, b);
  }

  public static Comparison of(Fingerprint a, Fingerprint b) {
    return of(a, b, Shared.NOTHING);
  }

  public static Comparison of(Fingerprint a, Fingerprint b, Shared shared) {
    var match = new Match(a, b);
    return shared == Shared.NOTHING ? match.verdict() : match.inSearch(shared);
  }

  private Comparison inSearch(Shared shared) {
    if (isLink(a) && isLink(b) && !a.linkSymbols().isEmpty() && !b.linkSymbols().isEmpty()) {
      String wanted = LinkSymbols.first(a.failure());
      if (b.linkSymbols().contains(wanted)) {
        return same("Both have " + wanted + ".");
      }
      return Collections.disjoint(a.linkSymbols(), b.linkSymbols())
          ? links()
          : cannotTell("They share symbols, but only one has " + wanted + ".");
    }
    Comparison reports = verdict();
    if (!reports.isDifferent() && !reports.isSame() && a.signature().equals(b.signature())) {
      return same("Both fail alike: " + a.signature() + ".");
    }
    boolean onePass = a.passKey() != null && a.passKey().equals(b.passKey());
    return shared == Shared.INPUT && onePass && a.hasMessage() != b.hasMessage()
        ? same("Both fail in " + a.failure().pass() + " on the same input.")
        : reports;
  }

  private Comparison verdict() {
    if (isLink(a) || isLink(b)) {
      return isLink(a) && isLink(b) ? links() : different("Only one is a failed link.");
    }
    String left = compiler(a);
    String right = compiler(b);
    boolean apart = SELF_CONTAINED.contains(left) || SELF_CONTAINED.contains(right);
    if (apart && !left.isEmpty() && !right.isEmpty() && !left.equals(right)) {
      return different("One is a crash of " + left + ", the other of " + right + ".");
    }
    if (a.hasMessage() && b.hasMessage()) {
      return a.gist().text().equals(b.gist().text()) ? oneMessage() : twoMessages();
    }
    if (a.hasMessage() || b.hasMessage()) {
      return a.hasMessage() ? messageAndFault(a, b) : messageAndFault(b, a);
    }
    return faults();
  }

  private Comparison links() {
    SortedSet<String> left = a.linkSymbols();
    SortedSet<String> right = b.linkSymbols();
    if (left.isEmpty() || right.isEmpty()) {
      return linkProblems();
    }
    if (Collections.disjoint(left, right)) {
      return different("One has " + left.first() + ", the other " + right.first() + ".");
    }
    var common = new TreeSet<>(left);
    common.retainAll(right);
    String both = "Both have " + common.first() + (common.size() > 1 ? " and more" : "");
    if (left.equals(right)) {
      return same(both + ".");
    }
    // Linkers stop at different counts of errors.
    return common.size() == Math.min(left.size(), right.size())
        ? same(both + "; one lists further symbols.")
        : cannotTell(both + ", but each has symbols that the other lacks.");
  }

  private Comparison linkProblems() {
    boolean mute =
        Stream.of(a, b)
            .anyMatch(it -> it.linkSymbols().isEmpty() && LinkProblem.of(it.failure()).isEmpty());
    if (mute) {
      return cannotTell("One of the links names no symbol.");
    }
    return a.signature().equals(b.signature())
        ? same("Both links fail with “" + a.signature() + "”.")
        : different(
            "One link fails with “" + a.signature() + "”, the other with “" + b.signature() + "”.");
  }

  private Comparison oneMessage() {
    String said = "Both say " + quoted(a) + ".";
    if (a.gist().kind() == Gist.Kind.VERIFIER || b.gist().kind() == Gist.Kind.VERIFIER) {
      String left = passVerified(a);
      String right = passVerified(b);
      return left.isEmpty() || right.isEmpty() || left.equals(right)
          ? same(said)
          : prefixed(
              said,
              cannotTell("But one says it after " + left + ", and the other after " + right + "."));
    }
    Comparison place = places.verdict();
    boolean common = a.gist().kind() == Gist.Kind.COMMON || b.gist().kind() == Gist.Kind.COMMON;
    if (common || place.isSame()) {
      return prefixed(said, place);
    }
    boolean sited = !a.place().isHidden() && !b.place().isHidden();
    if (a.file() != null && b.file() != null && !a.file().equals(b.file())) {
      return sited
          ? prefixed(said, place)
          : prefixed(said, cannotTell("But it comes from two files."));
    }
    if (sited && place.isDifferent() && onOtherLines()) {
      return prefixed(said, (places.callersOverlap() ? cannotTell(place.reason()) : place));
    }
    boolean unrelated = places.passesDiffer() || (sited && a.file() == null && b.file() == null);
    return place.isDifferent() && unrelated && !places.callersOverlap()
        ? prefixed(said, cannotTell(place.reason()))
        : same(said);
  }

  /** The pass whose output a verifier rejected; empty if the report names only the verifier. */
  private static String passVerified(Fingerprint print) {
    String pass = Objects.requireNonNullElse(print.passKey(), "");
    return print.failure().details().getOrDefault("After pass", pass.contains("verif") ? "" : pass);
  }

  private boolean onOtherLines() {
    Location left = a.failure().location();
    Location right = b.failure().location();
    return left != null && right != null && !Objects.equals(left.line(), right.line());
  }

  /** Wording changes between versions, and not every name of the user's can be blanked. */
  private Comparison twoMessages() {
    String said = "One says " + quoted(a) + ", the other " + quoted(b) + ".";
    Location line = a.failure().location();
    if (line != null
        && a.file() != null
        && line.equals(b.failure().location())
        && startAlike(a.gist().text(), b.gist().text())
        && !places.verdict().isDifferent()) {
      return prefixed(said, same("But both come from " + line.brief() + "."));
    }
    String explanation = explanation(a);
    if (explanation.length() > TELLING_EXPLANATION
        && explanation.equals(explanation(b))
        && places.verdict().isSame()) {
      return prefixed(said, cannotTell("It may be one assertion, rewritten."));
    }
    // valgrind says "Invalid read" of what a sanitizer calls by its cause.
    boolean renamed =
        a.gist().text().startsWith("Invalid ") != b.gist().text().startsWith("Invalid ");
    boolean checkers =
        a.failure().kind() == Failure.Kind.SANITIZER
            && b.failure().kind() == Failure.Kind.SANITIZER;
    return checkers && renamed && places.verdict().isSame()
        ? prefixed(said, cannotTell(places.verdict().reason()))
        : different(said);
  }

  private Comparison messageAndFault(Fingerprint told, Fingerprint silent) {
    Comparison place = places.verdict();
    String said = "Only one says " + quoted(told) + ".";
    if (silent.fault() == Fault.ABORT
        || (silent.fault() == Fault.UNKNOWN && silent.place().trail().isEmpty())) {
      // The message was not pasted, or went to a stream that the debugger did not show.
      boolean decisive = told.gist().kind() != Gist.Kind.VERIFIER && silent.place().site() != null;
      return place.isDifferent() || decisive ? prefixed(said, place) : cannotTell(said);
    }
    boolean checkedBuild =
        told.failure().location() != null || told.failure().kind() == Failure.Kind.SANITIZER;
    if (checkedBuild && place.isSame() && silent.place().site() != null) {
      return prefixed(
          said + " " + place.reason(),
          cannotTell("A build without that check may crash there instead."));
    }
    if (silent.fault() == Fault.UNKNOWN
        && silent.place().site() == null
        && !place.isDifferent()
        && silent.passKey() == null) {
      return cannotTell(said);
    }
    return different("One says " + quoted(told) + "; the other is a " + kind(silent) + ".");
  }

  private Comparison faults() {
    if (!a.recursion().isEmpty() && !b.recursion().isEmpty()) {
      return overflows();
    }
    Comparison place = places.verdict();
    if (a.fault() == b.fault() || a.fault() == Fault.UNKNOWN || b.fault() == Fault.UNKNOWN) {
      return place;
    }
    String kinds = "One is a " + kind(a) + ", the other a " + kind(b) + ".";
    boolean mayBeOverflow =
        Set.of(a.fault(), b.fault()).equals(Set.of(Fault.STACK_OVERFLOW, Fault.MEMORY_ACCESS));
    return (place.isSame() && a.place().site() != null) || (mayBeOverflow && !place.isDifferent())
        ? prefixed(kinds, cannotTell(place.reason()))
        : different(kinds);
  }

  /** The stack runs out at a random point of the recursion, so only its functions count. */
  private Comparison overflows() {
    var common = new TreeSet<>(a.recursion());
    common.retainAll(b.recursion());
    if (common.isEmpty()) {
      return different(
          "One recursion is through "
              + a.recursion().first()
              + ", the other through "
              + b.recursion().first()
              + ".");
    }
    String both = "Both overflow the stack in a recursion through " + common.first();
    return common.size() * 2 >= Math.max(a.recursion().size(), b.recursion().size())
        ? same(both + ".")
        : cannotTell(both + ", but most of their functions differ.");
  }

  private static boolean isLink(Fingerprint print) {
    return print.failure().kind() == Failure.Kind.LINK_ERROR;
  }

  private static String compiler(Fingerprint print) {
    Failure failure = print.failure();
    return failure.kind() == Failure.Kind.COMPILER_CRASH && failure.tool() != null
        ? failure.tool().name()
        : "";
  }

  private static boolean startAlike(String left, String right) {
    List<String> words = List.of(left.split(" ", 3));
    return words.size() == 3 && right.startsWith(words.get(0) + " " + words.get(1) + " ");
  }

  /** The text of {@code condition && "text"}. */
  private static String explanation(Fingerprint print) {
    int start = print.gist().text().indexOf("&& \"");
    return start < 0 ? "" : print.gist().text().substring(start);
  }

  private static String quoted(Fingerprint print) {
    return "“" + print.gist().text() + "”";
  }

  private static String kind(Fingerprint print) {
    return print.fault() == Fault.UNKNOWN
        ? "crash with no message"
        : "crash (" + print.fault().words() + ")";
  }
}
