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
import dev.inquest.model.search.Remark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link SearchResult} of one search. */
public final class ResultBuilder {
  private final Run run;
  private final Space space;
  private final List<Conclusion> conclusions = new ArrayList<>();
  private final List<Artifact> artifacts = new ArrayList<>();
  private @Nullable String culprit;
  private List<String> candidates = List.of();
  private List<String> needed = List.of();
  private @Nullable String reduced;
  private @Nullable Invocation command;
  private @Nullable List<ProbeResult> probes;

  public ResultBuilder(Run run, Space space) {
    this.run = run;
    this.space = space;
  }

  public ResultBuilder add(Conclusion conclusion) {
    conclusions.add(conclusion);
    return this;
  }

  public ResultBuilder remark(Remark.Kind kind, Object... values) {
    return add(Remark.of(kind, values));
  }

  public ResultBuilder culprit(@Nullable String value) {
    culprit = value;
    return this;
  }

  public ResultBuilder candidates(List<String> value) {
    candidates = value;
    return this;
  }

  public ResultBuilder needed(List<String> value) {
    needed = value;
    return this;
  }

  public ResultBuilder reduced(Path file) {
    reduced = file.toString();
    return artifact(Artifact.Role.REDUCED, "Reduced input", file);
  }

  /** Stored in the form that a user would type on this machine. */
  public ResultBuilder command(Compilation value) {
    return command(ShortCommand.of(value));
  }

  public ResultBuilder command(Invocation value) {
    command = value;
    return this;
  }

  /** Lists these, and not all the probes of the space. */
  public ResultBuilder probes(List<ProbeResult> value) {
    probes = value.stream().map(ProbeResult::withoutFailure).toList();
    return this;
  }

  /** Adds a file once, if it exists. */
  public ResultBuilder artifact(Artifact.Role role, String title, Path file) {
    if (Files.exists(file)
        && artifacts.stream().noneMatch(known -> known.path().equals(file.toString()))) {
      artifacts.add(new Artifact(role, title, file.toString()));
    }
    return this;
  }

  public SearchResult end(Outcome outcome) {
    return new SearchResult(
        run.id(),
        space,
        outcome,
        List.copyOf(conclusions),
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
