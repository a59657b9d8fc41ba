package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Location;
import dev.inquest.triage.stack.FrameRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the code addresses of two stacks show. Modules are loaded at whole pages, so the low twelve
 * bits of an address are the same in every run of one build.
 */
final class AddressMatch {
  private static final int PAGE = 4096;
  private static final int DEEPEST = 48;

  /** A wild pointer can fault at any of the few instructions that use it. */
  private static final int NEARBY_BYTES = 128;

  /** This many callers at equal addresses show one build, wherever they lie. */
  private static final int UNMOVED_CALLERS = 4;

  /** Addresses further apart than this are taken to be in two modules. */
  private static final long LARGEST_MODULE = 256L << 20;

  /** A frame that has a position in the code. */
  private record Call(Frame frame, @Nullable String name) {}

  private final Fingerprint a;
  private final Fingerprint b;
  private final List<Call> left;
  private final List<Call> right;

  AddressMatch(Fingerprint a, Fingerprint b) {
    this.a = a;
    this.b = b;
    // Without a symbolizer, abort() and a container's method look like the program's own code.
    this.left = without(calls(a, true), calls(b, false), calls(b, true));
    this.right = without(calls(b, true), calls(a, false), calls(a, true));
  }

  /** True if both stacks give an address for their top frame of the program's own code. */
  boolean isKnown() {
    return startsAtTop(a, left) && startsAtTop(b, right);
  }

  /** How many calls are at equal addresses, from the top. */
  int equalCalls() {
    int equal = 0;
    while (isKnown() && equal < depth() && equal(left.get(equal), right.get(equal))) {
      equal++;
    }
    return equal;
  }

  int depth() {
    return Math.min(left.size(), right.size());
  }

  /** Whether the tops are equal by more than their low twelve bits. */
  boolean topsAreIdentical() {
    return isKnown() && identical(left.getFirst().frame(), right.getFirst().frame());
  }

  /** Whether both tops were called by one instruction, and so are in one function. */
  boolean haveOneCaller() {
    return isKnown() && depth() > 1 && equal(left.get(1), right.get(1));
  }

  boolean topsAreNearby() {
    if (!haveOneCaller()) {
      return false;
    }
    Frame first = left.getFirst().frame();
    Frame second = right.getFirst().frame();
    if (first.offset() != null && second.offset() != null) {
      return Math.abs(first.offset() - second.offset()) <= NEARBY_BYTES;
    }
    Long one = position(first);
    Long other = position(second);
    return one != null
        && other != null
        && Math.floorMod(one - other + NEARBY_BYTES, PAGE) <= 2 * NEARBY_BYTES;
  }

  /** Whether both stacks have their first call in the function at one address. */
  boolean agreeIn(String function) {
    Optional<Call> one = firstIn(left, function);
    Optional<Call> other = firstIn(right, function);
    return one.isPresent() && other.isPresent() && equal(one.get(), other.get());
  }

  /** Whether both stacks give an address in the function, and the two differ. */
  boolean disagreeIn(String function) {
    return firstIn(left, function).isPresent()
        && firstIn(right, function).isPresent()
        && !agreeIn(function);
  }

  /**
   * True if both runs are of one build, at least around the crash. Without build ids, the proof is
   * a caller that lies after both crash addresses and has not moved, since an edit moves the code
   * after it. The entry point comes first, so it proves nothing.
   */
  boolean showOneBuild() {
    if (left.isEmpty() || right.isEmpty()) {
      return false;
    }
    Optional<Boolean> sameId = buildIdsAgree();
    if (sameId.isPresent()) {
      return sameId.get();
    }
    int unmoved = 0;
    for (int i = 1; i < left.size(); i++) {
      for (int j = 1; j < right.size(); j++) {
        if (isUnmoved(i, j)) {
          if ((isAfterTop(left, i) && isAfterTop(right, j)) || ++unmoved >= UNMOVED_CALLERS) {
            return true;
          }
          break;
        }
      }
    }
    Optional<Long> main = FaultKind.address(a.failure(), Failure.MAIN_ADDRESS);
    return main.isPresent()
        && main.equals(FaultKind.address(b.failure(), Failure.MAIN_ADDRESS))
        && isAfter(main.get(), left.getFirst().frame().address())
        && isAfter(main.get(), right.getFirst().frame().address());
  }

  /** Whether one address has two lines or names, as after an edit that changed no instruction. */
  boolean showAnEdit() {
    for (Call one : left) {
      for (Call other : right) {
        boolean oneAddress =
            identical(one.frame(), other.frame())
                || (equal(one, other) && Objects.equals(one.name(), other.name()));
        if (oneAddress && isEdited(one, other)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isEdited(Call one, Call other) {
    Location here = one.frame().location();
    Location there = other.frame().location();
    return here != null
        && there != null
        && LineMatch.hasLine(here)
        && LineMatch.hasLine(there)
        && !isOneLine(one, other);
  }

  /** Whether the build ids differ, or one line is at two addresses. */
  boolean showTwoBuilds() {
    if (left.isEmpty() || right.isEmpty()) {
      return false;
    }
    Optional<Boolean> sameId = buildIdsAgree();
    if (sameId.isPresent()) {
      return !sameId.get();
    }
    return left.stream()
        .anyMatch(call -> right.stream().anyMatch(it -> isOneLine(call, it) && !equal(call, it)));
  }

  private static boolean isOneLine(Call one, Call other) {
    Location here = one.frame().location();
    Location there = other.frame().location();
    return here != null
        && there != null
        && LineMatch.hasLine(here)
        && here.brief().equals(there.brief())
        && Objects.equals(one.name(), other.name());
  }

  /** True if the two crash addresses are within a page, and nothing shows two builds. */
  boolean mayBeOneBuild() {
    if (!isKnown() || showTwoBuilds()) {
      return false;
    }
    Long one = position(left.getFirst().frame());
    Long other = position(right.getFirst().frame());
    return one != null && other != null && Math.abs(one - other) < PAGE;
  }

  /** Whether most calls of one stack are also in the other, as in two overflows of one loop. */
  boolean mostCallsAreShared() {
    long shared = left.stream().filter(l -> right.stream().anyMatch(r -> equal(l, r))).count();
    return shared > 0 && shared * 2 >= left.size();
  }

  /** The first stack's crash address, as a reason prints it. */
  String firstTop() {
    return Objects.requireNonNull(Place.offset(left.getFirst().frame()));
  }

  String secondTop() {
    return Objects.requireNonNull(Place.offset(right.getFirst().frame()));
  }

  /**
   * True if two calls have one address. Among many unnamed frames the low twelve bits agree by
   * chance, so the next pair must agree too.
   */
  private boolean isUnmoved(int i, int j) {
    Call one = left.get(i);
    Call other = right.get(j);
    return equal(one, other)
        && (identical(one.frame(), other.frame())
            || (one.name() != null && other.name() != null)
            || (i + 1 < left.size()
                && j + 1 < right.size()
                && equal(left.get(i + 1), right.get(j + 1))));
  }

  private static boolean isAfterTop(List<Call> calls, int index) {
    Frame top = calls.getFirst().frame();
    Frame caller = calls.get(index).frame();
    if (top.address() != null && caller.address() != null) {
      boolean twoModules =
          top.module() != null && caller.module() != null && !top.module().equals(caller.module());
      return !twoModules && isAfter(caller.address(), top.address());
    }
    return caller.offset() != null
        && Objects.equals(top.module(), caller.module())
        && isAfter(caller.offset(), top.offset());
  }

  private static boolean isAfter(long position, @Nullable Long top) {
    return top != null && position > top && position - top < LARGEST_MODULE;
  }

  /** Empty unless both reports give the build id of the module that crashed. */
  private Optional<Boolean> buildIdsAgree() {
    String one = buildId(a, left);
    String other = buildId(b, right);
    return one == null || other == null ? Optional.empty() : Optional.of(one.equals(other));
  }

  private static @Nullable String buildId(Fingerprint print, List<Call> calls) {
    Frame top = calls.getFirst().frame();
    for (LoadedModule module : print.failure().modules()) {
      if (module.name().equals(top.moduleName())
          || (top.address() != null && module.holds(top.address()))) {
        return module.codeId();
      }
    }
    return null;
  }

  private static Optional<Call> firstIn(List<Call> calls, String function) {
    return calls.stream().filter(call -> function.equals(call.name())).findFirst();
  }

  /** gdb gives no address for a frame that is inlined, or that stopped at the start of a line. */
  private static boolean startsAtTop(Fingerprint print, List<Call> calls) {
    return !calls.isEmpty()
        && !print.place().trail().isEmpty()
        && Place.offset(print.place().trail().getFirst().frame()) != null;
  }

  /** The frames of the program's own logic, or all the others. Inlined calls count once. */
  private static List<Call> calls(Fingerprint print, boolean own) {
    List<Frame> frames = print.failure().frames();
    Integer blame = print.shape().blame();
    var calls = new ArrayList<Call>();
    for (int i = 0; i < Math.min(frames.size(), DEEPEST); i++) {
      boolean isOwn =
          blame != null && (i == blame || (i > blame && print.shape().role(i) == FrameRole.OWN));
      Frame frame = frames.get(i);
      if (isOwn == own
          && Place.offset(frame) != null
          && frame.origin() != Frame.Origin.SCAN
          && (calls.isEmpty() || !identical(calls.getLast().frame(), frame))) {
        calls.add(new Call(frame, print.shape().name(i)));
      }
    }
    return calls;
  }

  /**
   * Drops the unnamed calls that the other stack, which has names, shows to be library or handler
   * frames.
   */
  private static List<Call> without(List<Call> calls, List<Call> foreign, List<Call> own) {
    return calls.stream()
        .filter(
            call ->
                call.name() != null
                    || foreign.stream().noneMatch(it -> it.name() != null && equal(call, it))
                    || own.stream().anyMatch(it -> equal(call, it)))
        .toList();
  }

  private static boolean equal(Call one, Call other) {
    Frame first = one.frame();
    Frame second = other.frame();
    if (first.module() != null && second.module() != null) {
      if (!Objects.equals(first.moduleName(), second.moduleName())) {
        return false;
      } else if (first.offset() != null && second.offset() != null) {
        return first.offset().equals(second.offset());
      }
    }
    Long here = position(first);
    Long there = position(second);
    return (here != null && there != null) ? (here - there) % PAGE == 0 : identical(first, second);
  }

  private static boolean identical(Frame first, Frame second) {
    if (first.offset() != null && second.offset() != null) {
      return first.offset().equals(second.offset())
          && Objects.equals(first.moduleName(), second.moduleName());
    }
    if (first.address() != null && second.address() != null) {
      return first.address().equals(second.address());
    }
    return first.functionOffset() != null
        && first.functionOffset().equals(second.functionOffset())
        && Objects.equals(first.function(), second.function());
  }

  private static @Nullable Long position(Frame frame) {
    return frame.module() != null && frame.offset() != null ? frame.offset() : frame.address();
  }
}
