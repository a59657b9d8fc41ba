package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.ProbeResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link SearchResult} of one search. */
public final class Answer {
  private final Run run;
  private final Space space;
  private final List<String> sentences = new ArrayList<>();
  private final List<Artifact> artifacts = new ArrayList<>();
  private @Nullable String culprit;
  private List<String> candidates = List.of();
  private List<String> needed = List.of();
  private @Nullable String reduced;
  private @Nullable Invocation command;
  private @Nullable List<ProbeResult> probes;

  public Answer(Run run, Space space) {
    this.run = run;
    this.space = space;
  }

  /** Adds a sentence to the summary. */
  public Answer say(String sentence) {
    sentences.add(sentence);
    return this;
  }

  public Answer culprit(@Nullable String value) {
    culprit = value;
    return this;
  }

  public Answer candidates(List<String> value) {
    candidates = value;
    return this;
  }

  public Answer needed(List<String> value) {
    needed = value;
    return this;
  }

  public Answer reduced(Path file) {
    reduced = file.toString();
    return artifact(Artifact.Role.REDUCED, "Reduced input", file);
  }

  public Answer command(Compilation value) {
    return command(value.invocation());
  }

  public Answer command(Invocation value) {
    command = value;
    return this;
  }

  /** In place of all the probes of the space. */
  public Answer probes(List<ProbeResult> value) {
    probes = value;
    return this;
  }

  /** Adds a file, if it came to be written. */
  public Answer artifact(Artifact.Role role, String title, Path file) {
    if (Files.exists(file)) {
      artifacts.add(new Artifact(role, title, file.toString()));
    }
    return this;
  }

  public static SearchResult amended(
      SearchResult result, List<Conclusion> summary, List<Artifact> artifacts) {
    return new SearchResult(
        result.run(),
        result.space(),
        result.outcome(),
        summary,
        result.culprit(),
        result.candidates(),
        result.needed(),
        result.reduced(),
        result.probes(),
        result.commits(),
        result.command(),
        List.copyOf(artifacts));
  }

  public SearchResult end(Outcome outcome) {
    return new SearchResult(
        run.id(),
        space,
        outcome,
        sentences.stream().<Conclusion>map(Conclusion.Verbatim::new).toList(),
        culprit,
        candidates,
        needed,
        reduced,
        probes == null ? run.probes(space) : probes,
        List.of(),
        command,
        List.copyOf(artifacts));
  }
}
