package dev.inquest.cases;

import dev.inquest.model.Case;
import dev.inquest.model.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins what two running copies did to one case, so that neither's work is lost. */
public record CaseMerge(Case base, Case mine, Case theirs) {
  public Case merged() {
    return mine.withTitle(pick(Case::title))
        .withNotes(notes(base.notes(), mine.notes(), theirs.notes()))
        .withInputs(join(Case::inputs, Input::name))
        .withAnalysis(pick(Case::analysis))
        .withSymbolPaths(join(Case::symbolPaths, path -> path))
        .withModules(pick(Case::modules))
        .withRepository(this.<@Nullable String>pick(Case::repository))
        .withResults(join(Case::results, result -> List.of(result.run(), result.space())));
  }

  /** The side that changed the field; ours when both did. */
  private <T extends @Nullable Object> T pick(Function<Case, T> field) {
    return field.apply(Objects.equals(field.apply(mine), field.apply(base)) ? theirs : mine);
  }

  /** When both sides have written, what the other wrote follows ours. */
  public static String notes(String base, String ours, String others) {
    if (ours.equals(base) || others.equals(base)) {
      return ours.equals(base) ? others : ours;
    }
    String added = others.substring(others.startsWith(base) ? base.length() : 0).strip();
    return ours.contains(added) ? ours : ours + "\n\n" + added;
  }

  /** Their list, with our additions, changes and removals made to it. */
  private <T> List<T> join(Function<Case, List<T>> field, Function<T, Object> key) {
    List<T> before = field.apply(base);
    List<T> ours = field.apply(mine);
    var joined = new LinkedHashMap<Object, T>();
    field.apply(theirs).forEach(item -> joined.put(key.apply(item), item));
    var kept = ours.stream().map(key).toList();
    before.stream().map(key).filter(old -> !kept.contains(old)).forEach(joined::remove);
    ours.stream()
        .filter(item -> !before.contains(item))
        .forEach(item -> joined.put(key.apply(item), item));
    return List.copyOf(joined.values());
  }
}
