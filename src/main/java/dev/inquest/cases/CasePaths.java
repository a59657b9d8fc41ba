package dev.inquest.cases;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.SearchResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every place where a case refers to something on this machine. */
public final class CasePaths {
  private CasePaths() {}

  /**
   * The case for another machine. Its inputs' and results' files are at the places that {@code
   * move} gives, or left out where that gives null. It has no other tie to this machine.
   */
  public static Case moved(Case subject, Function<String, @Nullable String> move) {
    return subject
        .withInputs(subject.inputs().stream().map(input -> moved(input, move)).toList())
        .withResults(subject.results().stream().map(result -> moved(result, move)).toList())
        .withModules(subject.modules().stream().map(CasePaths::detached).toList())
        .withAnalysis(
            subject
                .analysis()
                .withFailures(
                    subject.analysis().failures().stream().map(CasePaths::detached).toList()))
        .withSymbolPaths(List.of())
        .withRepository(null);
  }

  private static Input moved(Input input, Function<String, @Nullable String> move) {
    String path = input.path() == null ? null : move.apply(input.path());
    return new Input(input.name(), input.kind(), path, input.text(), input.size(), input.summary());
  }

  private static SearchResult moved(SearchResult result, Function<String, @Nullable String> move) {
    var artifacts = new ArrayList<SearchResult.Artifact>();
    for (var artifact : result.artifacts()) {
      String path = move.apply(artifact.path());
      if (path != null) {
        artifacts.add(new SearchResult.Artifact(artifact.role(), artifact.title(), path));
      }
    }
    return new SearchResult(
        // The run's journal stays behind, and its id must not lead to a folder here.
        "shared-" + result.run().replaceFirst("^shared-", "").replaceAll("[^\\w-]", "_"),
        result.space(),
        result.outcome(),
        result.conclusions(),
        result.culprit(),
        result.candidates(),
        result.needed(),
        result.reduced() == null ? null : move.apply(result.reduced()),
        result.probes(),
        result.commits(),
        result.command(),
        List.copyOf(artifacts));
  }

  /**
   * With a working folder, a stranger's command would be offered as the user's own to run again.
   */
  private static Failure detached(Failure failure) {
    var details = new LinkedHashMap<>(failure.details());
    details.remove(Failure.WORKING_FOLDER);
    return failure.toBuilder().details(details).build();
  }

  private static ModuleStatus detached(ModuleStatus status) {
    return new ModuleStatus(status.module(), status.state(), null, status.summary(), List.of());
  }
}
