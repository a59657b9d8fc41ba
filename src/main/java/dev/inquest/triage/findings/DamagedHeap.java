package dev.inquest.triage.findings;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The allocator found heap corruption that other code caused earlier. */
final class DamagedHeap {
  static final String ID = "damaged-heap";

  private static final int TOP_FRAMES = 16;
  private static final Pattern ALLOCATOR =
      Pattern.compile(
          "malloc_printerr|_int_(?:malloc|free|realloc).*+|malloc_consolidate|unlink_chunk|malloc_zone_error|RtlpHeapHandleError");

  private DamagedHeap() {}

  static Optional<Finding> find(FailureContext context) {
    Failure failure = context.failure();
    boolean inAllocator =
        IntStream.range(0, Math.min(failure.frames().size(), TOP_FRAMES))
            .mapToObj(context.shape()::name)
            .anyMatch(name -> name != null && ALLOCATOR.matcher(name).matches());
    boolean said = context.gist().text().equals("heap corruption");
    if (!(said || inAllocator) || context.shape().isRunawayRecursion()) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            ID,
            "The allocator detected heap corruption, probably caused by code that ran earlier and"
                + " is not on this stack.",
            "Run a build with -fsanitize=address, or under valgrind, to stop at the bad write or"
                + " free.",
            context.evidence(),
            Map.of()));
  }
}
