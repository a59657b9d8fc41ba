package dev.inquest.reduce;

import dev.inquest.reduce.steps.Anchors;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.PendingEdits;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the few items that the bug is in, and drops all that they do not reach. The compiler often
 * names them. What it does not name is found by bisection.
 */
final class Roots {
  private static final int MOST_OF_A_NAME = 3;
  private static final int MOST_BISECTIONS = 5;
  private static final int MOST_REPAIRS = 8;

  private final EditSearch search;

  /** The last token of each item that a bisection found. */
  private final Set<Long> found = new HashSet<>();

  Roots(EditSearch search) {
    this.search = search;
  }

  /** In the current code. */
  List<Item> items() {
    Code code = search.current();
    var roots = new LinkedHashSet<>(named(code, search.mentions()));
    for (int line : search.mentions().lines()) {
      TokenRange tokens = code.layout().line(line);
      if (tokens.size() > 0) {
        Item item = code.uses().itemAt(tokens.first());
        roots.add(Objects.requireNonNullElse(item.function(), item));
      }
    }
    roots.addAll(endingWith(code, found));
    roots.removeIf(item -> item.kind() == Kind.NAMESPACE);
    return List.copyOf(roots);
  }

  private static List<Item> named(Code code, ErrorMentions mentions) {
    var named = new ArrayList<Item>();
    for (String quoted : mentions.quoted()) {
      List<String> path = ErrorMentions.path(quoted);
      List<Item> all =
          path.isEmpty()
              ? List.of()
              : code.places(path.getLast()).reversed().stream()
                  .filter(at -> code.uses().itemAt(at).name() == at)
                  .map(code.uses()::itemAt)
                  .filter(item -> item.body() >= 0 && !item.isLocal())
                  .toList();
      List<Item> owned = all.stream().filter(item -> path.contains(owner(code, item))).toList();
      (owned.isEmpty() ? all : owned).stream().limit(MOST_OF_A_NAME).forEach(named::add);
    }
    return named;
  }

  private static String owner(Code code, Item item) {
    return Objects.requireNonNullElse(
        item.owner(), item.parent == null ? "" : code.text(item.parent.name()));
  }

  void dropTheRest() {
    Code code = search.current();
    var roots = new ArrayList<>(items());
    for (Edit anchor : Anchors.of(code, roots, search.mentions().quoted())) {
      if (repair(code, anchor, roots)) {
        return;
      }
    }
    List<Item> others = unreached(code, roots);
    for (int round = 0; round < MOST_BISECTIONS && !others.isEmpty(); round++) {
      int needed = shortestPrefix(code, roots, others);
      Item last = others.get(needed - 1);
      roots.add(last);
      found.add(code.token(last.range().last()).id());
      if (repair(code, roots)) {
        return;
      }
      var left = new HashSet<>(unreached(code, roots));
      others = others.subList(0, needed).stream().filter(left::contains).toList();
    }
  }

  /** Tries the roots alone, and adds to them what the errors then ask for. */
  private boolean repair(Code code, List<Item> roots) {
    for (int round = 0; round < MOST_REPAIRS; round++) {
      Code candidate = slice(code, roots);
      EditSearch.Result result = offer(candidate);
      if (result.holds() || !result.mentions().hasErrors()) {
        return result.holds();
      }
      var live = new HashSet<>(code.uses().reached(roots));
      List<Item> near =
          unreached(code, roots).stream().filter(item -> live.contains(item.parent)).toList();
      Set<String> names = result.mentions().names();
      List<Item> missing = near.stream().filter(item -> item.declaresAny(code, names)).toList();
      if (missing.isEmpty()) {
        // Less sure: whatever the lines of the errors spell, and all of the classes that they name.
        result.mentions().lines().stream()
            .flatMap(line -> candidate.tokens(candidate.layout().line(line)).stream())
            .forEach(token -> names.add(token.text()));
        missing =
            near.stream()
                .filter(
                    item ->
                        item.declaresAny(code, names)
                            || (item.parent != null && item.parent.declaresAny(code, names)))
                .toList();
      }
      if (!roots.addAll(missing)) {
        break;
      }
    }
    return false;
  }

  private boolean repair(Code code, Edit anchor, List<Item> roots) {
    if (anchor.isEmpty()) {
      return repair(code, roots);
    }
    Code anchored = new PendingEdits(code).with(List.of(anchor)).code();
    var ends = new HashSet<Long>();
    roots.forEach(root -> ends.add(code.token(root.range().last()).id()));
    Token last = anchored.token(anchored.size() - 1);
    if (!last.equals(code.token(code.size() - 1))) {
      ends.add(last.id());
    }
    boolean holds = repair(anchored, new ArrayList<>(endingWith(anchored, ends)));
    if (holds) {
      found.addAll(ends);
    }
    return holds;
  }

  private static List<Item> endingWith(Code code, Set<Long> tokens) {
    return code.uses().items().stream()
        .filter(
            item ->
                item.kind() != Kind.NAMESPACE
                    && tokens.contains(code.token(item.range().last()).id()))
        .toList();
  }

  /** Bisects for the shortest prefix of {@code others} that fails together with the roots. */
  private int shortestPrefix(Code code, List<Item> roots, List<Item> others) {
    int tooFew = 0;
    int enough = others.size();
    while (enough - tooFew > 1) {
      int from = tooFew;
      int width = enough - tooFew;
      int parts = Math.min(width, search.jobs() + 1);
      int[] counts = IntStream.range(1, parts).map(i -> from + width * i / parts).toArray();
      var candidates = new ArrayList<Code>();
      for (int count : counts) {
        var kept = new ArrayList<>(roots);
        kept.addAll(others.subList(0, count));
        candidates.add(slice(code, kept));
        search.prefetch(candidates.getLast());
      }
      for (int i = 0; i < counts.length && counts[i] < enough; i++) {
        if (offer(candidates.get(i)).holds()) {
          enough = counts[i];
        } else {
          tooFew = counts[i];
        }
      }
    }
    return enough;
  }

  private EditSearch.Result offer(Code candidate) {
    return candidate.size() < search.current().size()
        ? search.offer(candidate)
        : search.test(candidate.layout().text());
  }

  private static Code slice(Code code, Collection<Item> roots) {
    return new PendingEdits(code).reachedFrom(roots).code();
  }

  private static List<Item> unreached(Code code, List<Item> roots) {
    var live = new HashSet<>(code.uses().reached(roots));
    return code.uses().items().stream()
        .filter(item -> !live.contains(item) && item.kind() != Kind.NAMESPACE)
        .filter(item -> item.parent != null && item.parent.function() == null)
        .toList();
  }
}
