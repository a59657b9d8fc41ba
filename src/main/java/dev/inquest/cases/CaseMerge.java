package dev.inquest.cases;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.Span;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins what two running copies did to one case, so that neither's work is lost. */
public record CaseMerge(Case base, Case mine, Case theirs) {
  /** Both sides may have added another "Pasted text", so theirs is renamed. */
  public CaseMerge {
    Set<String> added = names(mine);
    added.removeAll(names(base));
    Set<String> taken = names(mine);
    taken.addAll(names(theirs));
    for (Input input : theirs.inputs()) {
      String name = input.name();
      if (added.contains(name) && !mine.inputs().contains(input)) {
        String unique = name;
        for (int number = 2; !taken.add(unique); number++) {
          unique = name + " (" + number + ")";
        }
        theirs = renamed(theirs, name, unique);
      }
    }
  }

  private static Set<String> names(Case subject) {
    return subject.inputs().stream()
        .map(Input::name)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Case renamed(Case subject, String from, String to) {
    return ModelTree.rewrite(
        subject,
        node ->
            switch (node) {
              case Input input when input.name().equals(from) ->
                  new Input(
                      to, input.kind(), input.path(), input.text(), input.size(), input.summary());
              case Span span when span.input().equals(from) ->
                  new Span(to, span.start(), span.end());
              default -> null;
            });
  }

  public Case merged() {
    return mine.withTitle(pick(Case::title))
        .withNotes(notes(base.notes(), mine.notes(), theirs.notes()))
        .withInputs(join(Case::inputs, Input::name))
        .withAnalysis(analysis())
        .withSymbolPaths(join(Case::symbolPaths, path -> path))
        .withModules(pick(Case::modules))
        .withRepository(this.<@Nullable String>pick(Case::repository))
        .withResults(join(Case::results, result -> List.of(result.run(), result.space())));
  }

  /** Where both sides changed it, ours gains what was read from the inputs that only they added. */
  private Analysis analysis() {
    if (mine.analysis().equals(base.analysis())) {
      return theirs.analysis();
    }
    Set<String> onlyTheirs = names(theirs);
    onlyTheirs.removeAll(names(mine));
    onlyTheirs.removeAll(names(base));
    return new Analysis(
        withTheirs(Analysis::failures, onlyTheirs),
        withTheirs(Analysis::commands, onlyTheirs),
        withTheirs(Analysis::findings, onlyTheirs));
  }

  private <T extends Record> List<T> withTheirs(
      Function<Analysis, List<T>> field, Set<String> inputs) {
    Stream<T> added =
        field.apply(theirs.analysis()).stream()
            .filter(
                item ->
                    ModelTree.all(item, Span.class).stream()
                        .anyMatch(span -> inputs.contains(span.input())));
    return Stream.concat(
            field.apply(mine.analysis()).stream(), inputs.isEmpty() ? Stream.empty() : added)
        .toList();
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
