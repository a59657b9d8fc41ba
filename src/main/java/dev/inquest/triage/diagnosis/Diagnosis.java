package dev.inquest.triage.diagnosis;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.triage.signature.FaultKind;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The kind of bug, where the facts prove more than the name of the signal.
 *
 * @param words a phrase, such as "call through a null pointer"
 */
public record Diagnosis(Kind kind, String words) {
  /** No system maps the first pages. */
  private static final long NULL_PAGES = 64 << 10;

  private static final Pattern STATED_ADDRESS =
      Pattern.compile("(?:address|location|at) 0x(\\p{XDigit}{1,16})\\b");
  private static final Pattern REGISTER_VALUE = Pattern.compile(" = 0x(\\p{XDigit}{1,16})$");

  /** What the debug heaps of Windows, and Microsoft's debug builds, fill memory with. */
  private static final Map<Integer, Diagnosis> FILLS =
      Map.of(
          0xdddddddd,
              new Diagnosis(
                  Kind.USE_AFTER_FREE, "use after free: the pointer was read from freed memory"),
          0xfeeefeee,
              new Diagnosis(
                  Kind.USE_AFTER_FREE, "use after free: the pointer was read from freed memory"),
          0xcdcdcdcd,
              new Diagnosis(Kind.UNINITIALISED, "use of an uninitialised pointer from the heap"),
          0xbaadf00d,
              new Diagnosis(Kind.UNINITIALISED, "use of an uninitialised pointer from the heap"),
          0xcccccccc,
              new Diagnosis(Kind.UNINITIALISED, "use of an uninitialised pointer from the stack"));

  public enum Kind {
    STACK_OVERFLOW,
    NULL_POINTER,
    BAD_POINTER,
    DIVISION,
    USE_AFTER_FREE,
    USE_OUT_OF_SCOPE,
    OUT_OF_BOUNDS,
    BAD_FREE,
    LEAK,
    UNINITIALISED,
    RACE,
    LOCK_ORDER,
    UNDEFINED
  }

  public static Optional<Diagnosis> of(Failure failure, FaultKind fault) {
    if (fault == FaultKind.STACK_OVERFLOW) {
      return Optional.of(new Diagnosis(Kind.STACK_OVERFLOW, "stack overflow"));
    } else if (fault == FaultKind.MEMORY_ACCESS) {
      return ofAccess(failure);
    } else if (failure.kind() == Failure.Kind.SANITIZER) {
      return SanitizerErrors.of(failure);
    } else if (fault == FaultKind.ARITHMETIC && badValue(failure).isPresent()) {
      // The only other division that faults is INT_MIN / -1.
      return Optional.of(
          new Diagnosis(
              Kind.DIVISION,
              badValue(failure).get() == 0
                  ? "division by zero"
                  : "division whose result is too large"));
    }
    String message = Objects.requireNonNullElse(failure.message(), "");
    return message.contains("double free detected")
        ? Optional.of(new Diagnosis(Kind.BAD_FREE, "double free"))
        : Optional.empty();
  }

  private static Optional<Diagnosis> ofAccess(Failure failure) {
    Matcher stated = STATED_ADDRESS.matcher(Objects.requireNonNullElse(failure.message(), ""));
    Long address =
        FaultKind.address(failure, Failure.FAULT_ADDRESS)
            .orElse(
                stated.find() ? Long.valueOf(Long.parseUnsignedLong(stated.group(1), 16)) : null);
    if (address == null) {
      return Optional.empty();
    }
    String hex = "0x" + Long.toHexString(address);
    String access = failure.details().getOrDefault(Failure.ACCESS, "");
    boolean near = address > -NULL_PAGES && address < NULL_PAGES;
    if (access.equals("execute")) {
      // Without the call, it may as well have been a return or a jump.
      boolean called =
          failure.details().containsKey(Failure.INSTRUCTION)
              || (failure.frames().size() > 1
                  && failure.frames().get(1).origin() == Frame.Origin.REGISTERS);
      String how = called || address == 0 ? "call through " : "jump through ";
      return Optional.of(
          address == 0
              ? new Diagnosis(Kind.NULL_POINTER, how + "a null pointer")
              : new Diagnosis(Kind.BAD_POINTER, how + "a bad pointer, to " + hex));
    }
    String what = access.isEmpty() ? "access" : access;
    Optional<Long> pointer = badValue(failure);
    if (near && address == 0) {
      return Optional.of(new Diagnosis(Kind.NULL_POINTER, what + " through a null pointer"));
    } else if (near) {
      boolean field =
          address > 0
              && pointer.equals(Optional.of(0L))
              && !failure.details().getOrDefault(Failure.INSTRUCTION, "").contains("*");
      String at = what.equals("read") ? " of" : " to";
      return Optional.of(
          new Diagnosis(
              Kind.NULL_POINTER,
              field
                  ? what + at + " a field at offset " + hex + " of a null pointer"
                  : what
                      + " at "
                      + hex
                      + ", most likely "
                      + (address > 0 ? "a field of" : "just before")
                      + " a null pointer"));
    }
    Optional<Diagnosis> fill =
        pointer
            .filter(value -> value >>> 32 == 0 || (int) (value >>> 32) == value.intValue())
            .map(value -> FILLS.get(value.intValue()));
    return fill.or(
        () ->
            pointer.map(
                _ ->
                    new Diagnosis(
                        Kind.BAD_POINTER,
                        what
                            + " at the bad address "
                            + hex
                            + ", from "
                            + failure.details().get(Failure.BAD_REGISTER))));
  }

  private static Optional<Long> badValue(Failure failure) {
    Matcher value =
        REGISTER_VALUE.matcher(failure.details().getOrDefault(Failure.BAD_REGISTER, ""));
    return value.find()
        ? Optional.of(Long.parseUnsignedLong(value.group(1), 16))
        : Optional.empty();
  }
}
