package dev.inquest.reduce;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.PendingEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Extends each edit to delete the users of deleted names, and code that only the deleted code used.
 */
final class Sweep implements EditSearch.Completion {
  private final Code code;
  private final List<Item> pins;
  private final List<Item> roots;
  private final Predicate<PendingEdits> plausible;

  /**
   * @param pins the items that the bug is thought to be in; no candidate without them is tested
   */
  Sweep(Code code, List<Item> pins, Predicate<PendingEdits> plausible) {
    this.code = code;
    this.pins = pins;
    this.plausible = plausible;
    roots = new ArrayList<>(code.uses().withOtherRoots(pins));
  }

  @Override
  public Optional<PendingEdits> complete(PendingEdits edited) {
    return Optional.of(edited.withoutOrphans())
        .filter(draft -> pins.stream().noneMatch(draft::lacks))
        .map(draft -> draft.reachedFrom(roots))
        .filter(plausible);
  }

  /** Makes roots of the items that the errors name and that were deleted only as unused. */
  @Override
  public boolean learn(PendingEdits edited, PendingEdits completed, ErrorMentions errors) {
    Set<String> names = errors.names();
    PendingEdits meant = edited.withoutOrphans();
    List<Item> missed =
        code.uses().items().stream()
            .filter(item -> item.parent != null && item.declaresAny(code, names))
            .filter(item -> completed.lacks(item) && !meant.lacks(item) && !roots.contains(item))
            .filter(
                item ->
                    item.top() == item || (item.parent != null && !completed.lacks(item.parent)))
            .toList();
    return roots.addAll(missed);
  }
}
