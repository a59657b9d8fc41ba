package dev.inquest.workbench;

import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.reproduce.IssuePlan;
import dev.inquest.bisect.reproduce.IssueSearch;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Download;
import dev.inquest.model.search.IssueListener;
import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.report.IssueReport;
import dev.inquest.text.Document;
import dev.inquest.triage.Comparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Many issues at once. Each is a search of its own; the batch's journal knows which, and keeps
 * their results, so that it goes on where it was stopped.
 */
public final class IssueBatch {
  private static final String KIND = "issues";
  private static final int SAMPLE = 10;

  /** An issue's file. {@code name} is its path as it was given. */
  private record Item(String name, String path) {}

  private record Plan(List<Item> items, IssuePlan.Options options) {}

  /** {@code failure} is the one seen here, or else the one that it quotes. */
  private record Done(IssueReport report, @Nullable Failure failure) {}

  /** Progress callbacks, on the batch's threads. */
  public interface Listener {
    default void started(String input, Issue issue, Search search) {}

    /** Duplicates are known only at the end. */
    default void finished(IssueReport report) {}

    default boolean mayFetch(Download offer) {
      return false;
    }
  }

  private final Workspace workspace;
  private final Reproductions reproductions;

  public IssueBatch(Workspace workspace, Reproductions reproductions) {
    this.workspace = workspace;
    this.reproductions = reproductions;
  }

  /** The files themselves, and of each folder the texts directly in it. */
  public static List<Path> files(List<Path> paths) {
    var files = new ArrayList<Path>();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        try (var children = Files.list(path)) {
          List<Path> texts =
              children
                  .filter(
                      file ->
                          Files.isRegularFile(file)
                              && file.toString()
                                  .matches("(?i).*\\.(?:md|markdown|txt|json|eml|log)"))
                  .sorted()
                  .toList();
          if (texts.isEmpty()) {
            throw new UserError(path + " holds no .md, .txt, .json, .eml or .log file");
          }
          files.addAll(texts);
        } catch (IOException e) {
          throw UserError.cannot("read " + path, e);
        }
      } else if (Files.exists(path)) {
        files.add(path);
      } else {
        throw new UserError("Cannot read " + path + ": no such file");
      }
    }
    return files;
  }

  /**
   * True if all are folders, and of their first ten texts at least two, and at least half, hold
   * code.
   */
  public static boolean holdsIssues(List<Path> paths) {
    if (!paths.stream().allMatch(Files::isDirectory)) {
      return false;
    }
    try {
      List<Path> first = files(paths).stream().limit(SAMPLE).toList();
      long issues = first.stream().filter(IssueBatch::hasCode).count();
      return issues >= 2 && 2 * issues >= first.size();
    } catch (UserError _) {
      return false;
    }
  }

  private static boolean hasCode(Path file) {
    Document text = Document.open(file.toString(), file);
    return text.size() <= CaseIssue.LONGEST
        && Issue.read(text).recipes().stream().anyMatch(IssueRecipe::whole);
  }

  /**
   * A batch that has not begun, of files by the names that its report is to use. The caller closes
   * it.
   */
  public Search start(SequencedMap<String, Path> files, Reproductions.Request request) {
    List<Item> items =
        files.entrySet().stream()
            .map(file -> new Item(file.getKey(), file.getValue().toAbsolutePath().toString()))
            .toList();
    return new Search(
        Run.create(workspace.folders(), KIND, new Plan(items, reproductions.options(request))));
  }

  public static boolean owns(Search search) {
    return search.run.kind().equals(KIND);
  }

  /** A report for each issue, in order. If it is stopped, for those that were finished. */
  public List<IssueReport> search(Search batch, Listener listener) {
    Plan plan = batch.run.plan(Plan.class);
    IssuePlan.Options given = plan.options();
    // While one issue fetches, the cache must not make room by removing what another is running.
    int width = given.fetch() ? 1 : Math.min(given.jobs(), plan.items().size());
    // A job more than its share keeps the cores busy while an issue waits for its slowest version.
    var options =
        new IssuePlan.Options(
            given.toolchains(),
            width == 1 ? given.jobs() : Math.ceilDiv(given.jobs(), width) + 1,
            given.probeSeconds(),
            given.sandboxed(),
            given.fetch(),
            given.adopt());
    var finished = new AtomicInteger();
    List<Optional<Done>> all =
        Jobs.each(
            width,
            IntStream.range(0, plan.items().size()).boxed().toList(),
            index -> {
              Optional<Done> done =
                  batch
                      .run
                      .recall("result " + index, Done.class)
                      .or(() -> search(batch, index, plan.items().get(index), options, listener));
              done.ifPresent(one -> listener.finished(one.report()));
              if (plan.items().size() > 1) {
                batch.run.report(
                    "Trying issues", (double) finished.incrementAndGet() / plan.items().size());
              }
              return done;
            });
    return withDuplicates(all.stream().flatMap(Optional::stream).toList());
  }

  private Optional<Done> search(
      Search batch, int index, Item item, IssuePlan.Options options, Listener listener) {
    if (batch.stopped()) {
      return Optional.empty();
    }
    try {
      Document document = Document.open(item.name(), Path.of(item.path()));
      Issue issue = Issue.read(document);
      SearchResult result;
      Failure failure;
      try (Search search =
          batch
              .run
              .recall("run " + index, String.class)
              .map(id -> Search.open(workspace, id))
              .orElseGet(() -> reproductions.start(document, issue, null, options))) {
        batch.run.remember("run " + index, search.id());
        search.follow(quietly(batch));
        listener.started(item.name(), issue, search);
        result = reproductions.search(search, IssueListener.fetching(listener::mayFetch));
        failure =
            IssueSearch.found(search.run).map(IssueSearch.Found::failure).orElse(issue.trace());
      }
      if (result.outcome() == SearchResult.Outcome.STOPPED) {
        return Optional.empty();
      }
      var done = new Done(report(item.name(), result), failure);
      batch.run.remember("result " + index, done);
      return Optional.of(done);
    } catch (UserError e) {
      // Not journalled, so that it is tried again once the cause is gone.
      return Optional.of(failed(item, e.getMessage()));
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      // A fault of Inquest's on one issue must not cost the others their verdicts.
      String where =
          ErrorLog.append(workspace.folders(), e)
              .map(log -> "; please report it with " + log)
              .orElse("");
      return Optional.of(failed(item, "Unexpected error: " + e + where));
    }
  }

  private static Done failed(Item item, @Nullable String problem) {
    return new Done(new IssueReport(item.name(), null, problem, "", null), null);
  }

  public IssueReport report(String input, SearchResult result) {
    return new IssueReport(
        input,
        result,
        null,
        Reproductions.comment(
            workspace, Case.create(input, List.of(), Analysis.EMPTY).withResult(result)),
        null);
  }

  private static Progress quietly(Search batch) {
    return new Progress() {
      @Override
      public void report(String activity, double fraction) {}

      @Override
      public boolean cancelled() {
        return batch.stopped();
      }
    };
  }

  private static List<IssueReport> withDuplicates(List<Done> all) {
    var firsts = new ArrayList<Done>();
    var reports = new ArrayList<IssueReport>();
    for (Done done : all) {
      IssueReport report = done.report();
      Optional<Done> first =
          firsts.stream()
              .filter(
                  other ->
                      done.failure() != null
                          && other.failure() != null
                          && Comparison.of(other.failure(), done.failure()).isSame())
              .findFirst();
      if (first.isEmpty()) {
        firsts.add(done);
      }
      reports.add(
          new IssueReport(
              report.input(),
              report.result(),
              report.problem(),
              report.comment(),
              first.map(other -> other.report().input()).orElse(null)));
    }
    return reports;
  }
}
