package dev.inquest.model;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One investigation: what the user gave, and all that has been learned from it.
 *
 * @param symbolPaths files and folders that the user pointed to for this case
 * @param repository the repository or source folder of the failing program
 * @param results of the searches, oldest first
 */
public record Case(
    String id,
    String title,
    String notes,
    Instant created,
    List<Input> inputs,
    Analysis analysis,
    List<String> symbolPaths,
    List<ModuleStatus> modules,
    @Nullable String repository,
    List<SearchResult> results) {

  public static Case create(String title, List<Input> inputs, Analysis analysis) {
    return new Case(
        UUID.randomUUID().toString(),
        title,
        "",
        Instant.now(),
        inputs,
        analysis,
        List.of(),
        List.of(),
        null,
        List.of());
  }

  public Case withId(String value) {
    return new Case(
        value, title, notes, created, inputs, analysis, symbolPaths, modules, repository, results);
  }

  public Case withTitle(String value) {
    return new Case(
        id, value, notes, created, inputs, analysis, symbolPaths, modules, repository, results);
  }

  public Case withNotes(String value) {
    return new Case(
        id, title, value, created, inputs, analysis, symbolPaths, modules, repository, results);
  }

  public Case withInputs(List<Input> value) {
    return new Case(
        id, title, notes, created, value, analysis, symbolPaths, modules, repository, results);
  }

  public Case withAnalysis(Analysis value) {
    return new Case(
        id, title, notes, created, inputs, value, symbolPaths, modules, repository, results);
  }

  public Case withSymbolPaths(List<String> value) {
    return new Case(
        id, title, notes, created, inputs, analysis, value, modules, repository, results);
  }

  public Case withModules(List<ModuleStatus> value) {
    return new Case(
        id, title, notes, created, inputs, analysis, symbolPaths, value, repository, results);
  }

  public Case withRepository(@Nullable String value) {
    return new Case(
        id, title, notes, created, inputs, analysis, symbolPaths, modules, value, results);
  }

  public Case withResults(List<SearchResult> value) {
    return new Case(
        id, title, notes, created, inputs, analysis, symbolPaths, modules, repository, value);
  }

  /** Adds a result, in place of an earlier one of the same run and space. */
  public Case withResult(SearchResult result) {
    var others =
        results.stream().filter(r -> !r.run().equals(result.run()) || r.space() != result.space());
    return withResults(Stream.concat(others, Stream.of(result)).toList());
  }
}
