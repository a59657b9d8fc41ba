package dev.inquest.triage.diagnosis;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.text.match.Regex;
import dev.inquest.triage.diagnosis.Diagnosis.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The errors of the sanitizers and of valgrind, under the names that they share. */
final class SanitizerErrors {
  private record Rule(Regex said, Diagnosis diagnosis) {}

  /** Each is matched against the message and the stacks' titles, joined. */
  private static final List<Rule> RULES =
      List.of(
          rule(
              "double-free|Invalid free.*0 bytes inside a block of size \\S+ free'd",
              Kind.BAD_FREE,
              "double free"),
          rule(
              "attempting free|bad-free|Invalid free",
              Kind.BAD_FREE,
              "free of memory that is not allocated"),
          rule(
              "alloc-dealloc-mismatch|new-delete-type-mismatch|Mismatched free",
              Kind.BAD_FREE,
              "mismatched allocation and release"),
          rule(
              "use-after-free|Invalid (?:read|write).* inside a block of size \\S+ free'd",
              Kind.USE_AFTER_FREE,
              "use after free"),
          rule("stack-use-after-return", Kind.USE_OUT_OF_SCOPE, "use after return"),
          rule("stack-use-after-scope", Kind.USE_OUT_OF_SCOPE, "use after the end of a scope"),
          rule(
              "heap-buffer-overflow|Invalid (?:read|write).* bytes (?:after|before) a block",
              Kind.OUT_OF_BOUNDS,
              "heap buffer overflow"),
          rule("stack-buffer-(?:over|under)flow", Kind.OUT_OF_BOUNDS, "stack buffer overflow"),
          rule("global-buffer-overflow", Kind.OUT_OF_BOUNDS, "global buffer overflow"),
          rule("container-overflow", Kind.OUT_OF_BOUNDS, "access beyond a container's size"),
          rule("detected memory leaks|(?:definitely|indirectly) lost", Kind.LEAK, "memory leak"),
          rule(
              "uninitiali[sz]ed[ -](?:value|byte)",
              Kind.UNINITIALISED,
              "use of an uninitialised value"),
          rule("data race", Kind.RACE, "data race"),
          rule("lock-order-inversion", Kind.LOCK_ORDER, "locks taken in opposite orders"));

  private static final int MOST_STACKS = 8;

  private SanitizerErrors() {}

  private static Rule rule(String said, Kind kind, String words) {
    return new Rule(Regex.of(said), new Diagnosis(kind, words));
  }

  static Optional<Diagnosis> of(Failure failure) {
    if ("UndefinedBehaviorSanitizer".equals(failure.details().get("Sanitizer"))) {
      return Optional.of(new Diagnosis(Kind.UNDEFINED, "undefined behaviour"));
    }
    String said =
        Stream.concat(
                Stream.ofNullable(failure.message()),
                failure.stacks().stream().limit(MOST_STACKS).map(CallStack::title))
            .map(line -> StringUtils.left(line, 200).replace('\n', ' '))
            .collect(Collectors.joining(" "));
    return RULES.stream().filter(rule -> rule.said().isIn(said)).findFirst().map(Rule::diagnosis);
  }
}
