package dev.inquest.report;

import dev.inquest.command.CommandLines;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Commit;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Miscompiled;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Suspect;
import dev.inquest.model.search.VersionRange;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.report.search.Summary;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** What {@code bisect --format json} prints. */
public final class SearchJson {
  private final JsonOutput out;

  SearchJson(JsonOutput out) {
    this.out = out;
  }

  public static void write(SearchResult result, OutputStream out) {
    JsonOutput.document(out, json -> new SearchJson(json).fields(result));
  }

  /** Several searches, under {@code searches}. */
  public static void write(List<SearchResult> results, OutputStream out) {
    JsonOutput.document(
        out, json -> json.objects("searches", results, new SearchJson(json)::fields));
  }

  /** What {@code bisect commits --suspects} prints. */
  public static void writeSuspects(List<Suspect> suspects, OutputStream out) {
    JsonOutput.document(
        out, json -> json.objects("suspects", suspects, new SearchJson(json)::suspect));
  }

  void fields(SearchResult result) {
    out.text("run", result.run());
    out.text("space", Ids.of(result.space()));
    out.text("outcome", Ids.of(result.outcome()));
    out.text("summary", Summary.of(result));
    out.text("culprit", result.culprit());
    out.flag("provisional", result.isProvisional());
    if (!result.candidates().isEmpty()) {
      out.texts("candidates", result.candidates());
    }
    if (result.space() == SearchResult.Space.FLAGS || !result.needed().isEmpty()) {
      out.texts("needed", result.needed());
    }
    result.conclusion(VersionRange.class).ifPresent(this::range);
    result.conclusion(PassAtFault.class).ifPresent(this::fault);
    Optional<Miscompiled> part = result.conclusion(Miscompiled.class);
    out.text("file", part.map(Miscompiled::file).orElse(null));
    out.text(
        "function",
        part.map(Miscompiled::function)
            .or(
                () ->
                    result
                        .conclusion(PassAtFault.class)
                        .map(PassAtFault::pass)
                        .flatMap(Pass::function))
            .map(Demangler::shortForm)
            .orElse(null));
    result.conclusion(WrongOutput.class).ifPresent(this::outputs);
    out.text("reduced", result.reduced());
    new AnalysisJson(out).command("command", result.command());
    if (!result.commits().isEmpty()) {
      out.objects("commits", result.commits(), this::commit);
    }
    if (!result.artifacts().isEmpty()) {
      out.objects("artifacts", result.artifacts(), this::artifact);
    }
    out.objects("probes", result.probes(), this::probe);
  }

  void range(VersionRange range) {
    out.text("lastGood", range.lastGood());
    out.text("firstBad", range.firstBad());
    out.text("fixedIn", range.fixedIn());
  }

  private void fault(PassAtFault fault) {
    out.text("stage", Ids.of(fault.stage()));
    out.text("exposedBy", fault.exposedBy() == null ? null : fault.exposedBy().title());
  }

  private void outputs(WrongOutput wrong) {
    behaviour("expected", wrong.expected());
    behaviour("actual", wrong.actual());
  }

  private void behaviour(String name, Behaviour behaviour) {
    out.start(name);
    out.texts("commands", behaviour.commands().stream().map(CommandLines::display).toList());
    out.text("output", behaviour.output());
    out.number("status", behaviour.status());
    out.text("signal", behaviour.signal());
    out.end();
  }

  private void commit(Commit commit) {
    out.text("hash", commit.hash());
    out.text("subject", commit.subject());
    out.text("author", commit.author());
    out.text("time", commit.time().toString());
    out.number("pullRequest", commit.pullRequest());
  }

  private void suspect(Suspect suspect) {
    commit(suspect.commit());
    out.decimal("chance", suspect.chance());
    out.text("reason", suspect.reason());
  }

  private void artifact(SearchResult.Artifact artifact) {
    out.text("role", Ids.of(artifact.role()));
    out.text("title", artifact.title());
    out.text("path", artifact.path());
  }

  private void probe(ProbeResult probe) {
    out.text("point", probe.point());
    out.text("verdict", Ids.of(probe.verdict()));
    out.text("outcome", Ids.of(probe.judgement().outcome()));
    out.text("reason", probe.judgement().reason());
    out.decimal("seconds", probe.seconds());
  }
}
