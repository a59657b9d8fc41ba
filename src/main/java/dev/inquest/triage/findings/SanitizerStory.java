package dev.inquest.triage.findings;

import dev.inquest.model.CallStack;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.triage.diagnosis.Diagnosis;
import dev.inquest.triage.diagnosis.ThreadStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A sanitizer's report in the order in which things happened: allocated, freed, used. */
final class SanitizerStory {
  static final String ID = "sanitizer-story";

  private static final Pattern FREED = Pattern.compile("freed by|free'd");
  private static final Pattern ALLOCATED =
      Pattern.compile("allocated (?:by|from)|alloc'd|was created by|Location is heap block");
  private static final Pattern OWNED = Pattern.compile("is located in stack");
  private static final Pattern RACED = Pattern.compile("(?i)^previous (?:atomic )?(read|write)");
  private static final Pattern LOCKED = Pattern.compile("acquired here while holding");
  private static final Pattern ACCESS = Pattern.compile("(?i)\\b(read|write) of size");
  private static final Pattern OVERRUN =
      Pattern.compile(
          "(\\d+ bytes) (after|before|to the right of|to the left of) (?:(global variable"
              + " '[^']*')|(\\d+)-byte|a block of size (\\d+))");

  private final Failure failure;
  private final ThreadStates threads;
  private final List<String> steps = new ArrayList<>();
  private final List<Excerpt> evidence = new ArrayList<>();

  private SanitizerStory(Failure failure) {
    this.failure = failure;
    threads = new ThreadStates(failure);
  }

  static Optional<Finding> find(FailureContext context) {
    return context.failure().kind() != Failure.Kind.SANITIZER
            || context.shape().trail().stream().allMatch(own -> own.name() == null)
        ? Optional.empty()
        : Diagnosis.of(context.failure(), context.fault())
            .flatMap(new SanitizerStory(context.failure())::tell);
  }

  private Optional<Finding> tell(Diagnosis diagnosis) {
    String used = verb(ACCESS, failure.stacks().getFirst().title() + " " + failure.message());
    String next;
    switch (diagnosis.kind()) {
      case USE_AFTER_FREE, BAD_FREE -> {
        other(ALLOCATED, "allocated");
        boolean freed = other(FREED, "freed");
        boolean frees = diagnosis.kind() == Diagnosis.Kind.BAD_FREE;
        step(0, frees ? freed ? "freed again" : "freed" : "then " + used);
        next =
            frees
                ? "Give the memory one owner, who releases it once, in the way that it was"
                    + " allocated."
                : "Keep the memory until its last use, or drop the pointer where it is freed.";
      }
      case OUT_OF_BOUNDS, USE_OUT_OF_SCOPE -> {
        other(ALLOCATED, "allocated");
        other(OWNED, "a local variable");
        step(0, used + overrun());
        next =
            diagnosis.kind() == Diagnosis.Kind.OUT_OF_BOUNDS
                ? "Compare the index or length at the access with the allocated size."
                : "Find the pointer or reference that outlives the variable.";
      }
      case UNINITIALISED -> {
        other(ALLOCATED, "created");
        step(0, "used before it was set");
        next =
            steps.size() > 1
                ? "Give it a value where it is created."
                : "To see where it was created, use -fsanitize-memory-track-origins or"
                    + " --track-origins=yes.";
      }
      case RACE -> {
        failure.stacks().stream()
            .map(CallStack::title)
            .filter(RACED.asPredicate())
            .findFirst()
            .ifPresent(title -> other(RACED, verb(RACED, title) + " by one thread"));
        step(0, used + " by another");
        next = "Guard both accesses with one lock, or make the variable atomic.";
      }
      case LOCK_ORDER -> {
        step(0, "taken in one order");
        other(LOCKED, "in the other");
        next = "Take these locks in one order everywhere.";
      }
      case LEAK -> {
        step(0, "allocated");
        steps.add("never freed");
        next = "Give the memory an owner that releases it.";
      }
      case UNDEFINED -> {
        step(0, String.valueOf(failure.message()).lines().findFirst().orElse("") + ",");
        next =
            "The compiler may assume that this never happens, so fix it before looking for other"
                + " causes.";
      }
      default -> {
        return Optional.empty();
      }
    }
    return Optional.of(
        new Finding(
            ID,
            StringUtils.capitalize(diagnosis.words()) + ": " + String.join(", ", steps) + ".",
            next,
            evidence,
            Map.of()));
  }

  private static String verb(Pattern access, String text) {
    Matcher found = access.matcher(text);
    return !found.find() ? "used" : found.group(1).equalsIgnoreCase("read") ? "read" : "written";
  }

  private String overrun() {
    Matcher found =
        OVERRUN.matcher(
            failure.details().getOrDefault("Memory", "")
                + failure.stacks().stream().limit(3).map(CallStack::title).toList());
    if (!found.find()) {
      return "";
    }
    String object =
        found.group(3) != null
            ? found.group(3)
            : "its " + Objects.requireNonNullElse(found.group(4), found.group(5)) + " bytes";
    boolean after = found.group(2).equals("after") || found.group(2).contains("right");
    String distance = found.group(1).equals("0 bytes") ? "just" : found.group(1);
    return " " + distance + (after ? " past the end of " : " before the start of ") + object;
  }

  /** Adds the step of the first further stack with such a title, if there is one. */
  private boolean other(Pattern title, String what) {
    for (int stack = 1; stack < failure.stacks().size(); stack++) {
      if (title.matcher(failure.stacks().get(stack).title()).find()) {
        step(stack, what);
        return true;
      }
    }
    return false;
  }

  private void step(int stack, String what) {
    Optional<Frame> frame = threads.ownFrames(stack).stream().findFirst();
    steps.add(what + frame.map(own -> " in " + FailureContext.place(own)).orElse(""));
    frame.map(FailureContext::excerpt).ifPresent(evidence::add);
  }
}
