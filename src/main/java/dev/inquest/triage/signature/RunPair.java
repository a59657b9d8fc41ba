package dev.inquest.triage.signature;

import dev.inquest.command.CommandDiff;
import dev.inquest.command.Options;
import dev.inquest.command.Purpose;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import dev.inquest.triage.Comparison.Shared;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Two runs that failed, and what they have in common: what the caller knows, and what the reports
 * themselves show. That decides which differences between the failures count.
 */
record RunPair(Fingerprint a, Fingerprint b, Shared shared, AddressMatch addresses) {
  /** Any two test cases may have a function called foo, but not a long name or an exact place. */
  private static final Pattern UNIQUE_ITEM = Pattern.compile("^\\w{8,}$|::|:\\d++:\\d|@_Z");

  static RunPair of(Fingerprint a, Fingerprint b, Shared shared) {
    return new RunPair(a, b, shared, new AddressMatch(a, b));
  }

  boolean inSearch() {
    return shared != Shared.NOTHING;
  }

  /** True if both ran one binary, so that addresses can be compared. */
  boolean oneBuild() {
    return shared == Shared.BUILD || addresses.showOneBuild();
  }

  /**
   * True if both were built from one source, so that lines and wording can be compared. Equal
   * version numbers do not prove that: many commits share one.
   */
  boolean oneSource() {
    Tool left = a.failure().tool();
    Tool right = b.failure().tool();
    if (left != null && right != null && left.commit() != null && right.commit() != null) {
      return left.commit().startsWith(right.commit()) || right.commit().startsWith(left.commit());
    }
    return shared == Shared.BUILD
        || (shared == Shared.NOTHING && oneBuild() && !addresses.showAnEdit());
  }

  /** True if they are known to be different versions, so that lines may have moved. */
  boolean twoVersions() {
    Tool left = a.failure().tool();
    Tool right = b.failure().tool();
    return shared == Shared.INPUT
        || (left != null
            && right != null
            && ((left.version() != null
                    && right.version() != null
                    && !left.version().equals(right.version()))
                || (left.commit() != null && right.commit() != null && !oneSource())));
  }

  /**
   * True if a search, or a compiler's account of what it was compiling, shows that both had one
   * input.
   */
  boolean oneInput() {
    String point = a.inputPoint();
    return inSearch() || oneItem() || (point != null && point.equals(b.inputPoint()));
  }

  /** Whether both runs had one input and the same options. */
  boolean oneCommand() {
    Invocation left = a.failure().command();
    Invocation right = b.failure().command();
    if (inSearch() || left == null || right == null) {
      return shared == Shared.INPUT;
    }
    return oneItem()
        && CommandDiff.of(left, right).differences().stream()
            .allMatch(row -> row.purpose() == Purpose.OUTPUTS || row.purpose() == Purpose.INPUTS)
        && oneInputName();
  }

  /**
   * True if two addresses can be one crash. A wild pointer faults at one instruction or the next,
   * depending on what the heap holds.
   */
  boolean areOneCrashAtTwoAddresses() {
    return !a.hasMessage()
        && !b.hasMessage()
        && (oneCommand()
            ? addresses.haveOneCaller()
            : shared == Shared.BUILD && addresses.topsAreNearby());
  }

  boolean passesDiffer() {
    return a.passKey() != null && b.passKey() != null && !a.passKey().equals(b.passKey());
  }

  /** Whether both fail in one pass, or both outside any, at work on one part of the input. */
  boolean oneStep() {
    if (passesDiffer()) {
      return false;
    }
    String left = a.passByAnyName();
    String right = b.passByAnyName();
    if (left != null && right != null) {
      return left.equals(right) && (inSearch() ? !itemsDiffer() : oneItem());
    }
    return a.passKey() == null && b.passKey() == null && oneItem();
  }

  /** What {@link #oneStep} found, as a phrase for a reason. */
  String step() {
    String pass = a.failure().pass() != null ? a.failure().pass() : b.failure().pass();
    if (shared == Shared.BUILD) {
      return pass != null ? "in " + pass : "at the same stage";
    }
    return pass != null
        ? "in " + pass + " on the same input"
        : "at the same point of the same input";
  }

  /** Whether both were at work on one function, or at one point of the input. */
  boolean oneItem() {
    String item = a.item();
    return item != null
        && item.equals(b.item())
        && (inSearch() || oneInputName() || UNIQUE_ITEM.matcher(item).find());
  }

  /**
   * True if they were compiling different functions of one input. During a reduction that means
   * nothing, as it renames things.
   */
  private boolean itemsDiffer() {
    return shared == Shared.INPUT
        && a.subject() != null
        && b.subject() != null
        && !Objects.equals(a.subject(), b.subject());
  }

  private boolean oneInputName() {
    List<String> names = inputNames(a.failure());
    return !names.isEmpty() && names.equals(inputNames(b.failure()));
  }

  /** Compiler Explorer calls every input {@code <source>}. */
  private static List<String> inputNames(Failure failure) {
    return failure.command() == null
        ? List.of()
        : Options.operands(failure.command()).stream()
            .map(ForeignPaths::fileName)
            .filter(name -> !name.equals("-") && !name.startsWith("<"))
            .toList();
  }
}
