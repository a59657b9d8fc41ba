package dev.inquest.ui.issue;

import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.UserError;
import dev.inquest.report.search.IssueWords;
import dev.inquest.ui.investigate.SearchLauncher;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.CaseIssue;
import dev.inquest.workbench.CaseTitles;
import dev.inquest.workbench.Reproductions;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the open case's issue, and tries it. For the UI thread. */
final class IssueController {
  /** A longer text is read only after its case is shown, so as not to delay the headline. */
  private static final long LONGEST_READ_AHEAD = 32_000;

  private final Shell shell;
  private final SearchLauncher runs;
  private final Tasks.Latest reads;
  private final Map<String, LiveReproduction> attempts = new HashMap<>();
  private final CodeEdits edits;
  private @Nullable Reading taken;
  private volatile @Nullable Reading readAhead;
  // Searches that were requested while the case was still being read.
  private @Nullable List<Space> waiting;
  private Runnable listener = () -> {};

  /** {@code issue} is null if the case is not one. */
  private record Reading(Case subject, @Nullable CaseIssue issue, @Nullable EditedCode edited) {
    boolean isOf(View view) {
      return subject.id().equals(view.caseId());
    }
  }

  IssueController(Shell shell, SearchLauncher runs) {
    this.shell = shell;
    this.runs = runs;
    reads = shell.tasks().latest();
    edits = new CodeEdits(shell);
    shell.session().onChange(this::follow);
    shell
        .session()
        .onPrepare(
            next -> {
              if (next.inputs().stream().mapToLong(Input::size).sum() <= LONGEST_READ_AHEAD) {
                readAhead = read(next);
              }
            });
  }

  void onChange(Runnable value) {
    listener = value;
  }

  /** Empty unless the view's case is an issue. */
  Optional<IssueState> of(View view) {
    Reading reading = taken != null && taken.isOf(view) ? taken : aheadFor(view);
    if (reading == null || reading.issue() == null) {
      return Optional.empty();
    }
    String caseId = reading.subject().id();
    return Optional.of(
        new IssueState(
            caseId,
            reading.issue(),
            view.verdict().orElse(null),
            attempts.get(caseId),
            edits.of(caseId)));
  }

  /** There is no need to ask for code once a search has been given an input. */
  boolean isOffered(View view) {
    return of(view).filter(state -> !(state.hasNoCode() && runs.hasSearched(view))).isPresent();
  }

  boolean leads(View view) {
    return of(view).filter(state -> state.reading().leads()).isPresent();
  }

  Optional<IssueState> current() {
    return of(shell.session().view());
  }

  private @Nullable Reading aheadFor(View view) {
    Reading ahead = readAhead;
    return ahead != null && ahead.isOf(view) && ahead.subject().equals(view.current())
        ? ahead
        : null;
  }

  /** For any thread. */
  private Reading read(Case subject) {
    try {
      return new Reading(
          subject, CaseIssue.of(subject).orElse(null), edits.saved(subject.id()).orElse(null));
    } catch (UserError _) {
      // The Original pane says why the text cannot be read.
      return new Reading(subject, null, null);
    }
  }

  private void follow(View before, View now) {
    Case current = now.current();
    if (now.differs(before, View::caseId)) {
      waiting = null;
      taken = null;
    }
    if (!now.differs(before, view -> view.current() == null ? null : view.current().inputs())) {
      return;
    }
    reads.cancel();
    Reading ahead = aheadFor(now);
    if (ahead != null) {
      readAhead = null;
      take(ahead);
    } else if (current != null) {
      reads.run(_ -> read(current), this::take);
    }
  }

  private void take(Reading reading) {
    String caseId = reading.subject().id();
    CaseIssue found = reading.issue();
    boolean opened = taken == null;
    List<Space> steps = waiting;
    waiting = null;
    taken = reading;
    if (reading.edited() != null) {
      edits.restore(caseId, reading.edited());
    }
    shell.panes().refresh();
    listener.run();
    if (found != null && found.leads() && opened) {
      shell.session().update(caseId, now -> CaseTitles.ofIssue(now, found.issue()));
      shell.panes().reveal(PaneSpec.Id.ISSUE);
    } else if (steps != null) {
      runs.offer(steps);
    }
  }

  void type(String caseId, EditedCode code) {
    edits.set(caseId, code);
    listener.run();
  }

  /**
   * Does what Reproduce, Investigate or a single search means for an issue. Returns false if the
   * case is none.
   */
  boolean takeOver(List<Space> steps) {
    if (shell.session().view().hasCase() && taken == null) {
      waiting = steps;
      return true;
    }
    IssueState state =
        current().filter(one -> one.reading().leads() || one.result() != null).orElse(null);
    if (state == null) {
      return false;
    } else if (!steps.isEmpty() && state.showsFailure()) {
      investigate(steps);
    } else if (shell.panes().isInFront(PaneSpec.Id.ISSUE)) {
      reproduce(
          false,
          false,
          () -> {
            if (!steps.isEmpty()
                && current()
                    .filter(now -> now.caseId().equals(state.caseId()) && now.showsFailure())
                    .isPresent()) {
              investigate(steps);
            }
          });
    } else {
      // The user must see the code and the command before they run.
      shell.panes().reveal(PaneSpec.Id.ISSUE);
    }
    return true;
  }

  void investigate(List<Space> steps) {
    String run = Objects.requireNonNull(current().orElseThrow().result()).run();
    Workspace workspace = shell.workspace();
    runs.start(
        investigations -> {
          Search tried =
              Search.peek(workspace, run)
                  .orElseThrow(
                      () ->
                          new UserError(
                              "The verdict was not reached on this machine. Press Reproduce"
                                  + " first."));
          return investigations.start(
              new Reproductions(workspace, List.of())
                  .investigation(tried, steps, Reproductions.Request.USUAL.limits()));
        });
  }

  void reproduce(boolean fetch, boolean adopt, Runnable then) {
    Case subject = shell.session().view().current();
    IssueState state = current().orElse(null);
    if (subject == null || state == null || state.attempt() != null) {
      return;
    }
    EditedCode code = state.code();
    IssueRecipe edited;
    try {
      edited = code.edited();
    } catch (UserError e) {
      shell.dialogs().error(e);
      return;
    }
    boolean adopted = adopt || (state.isAnswered() && wasAdopted(state.result()));
    SandboxQuestion.ask(
        shell,
        without -> {
          var request =
              new Reproductions.Request(
                  fetch, without, adopted, Reproductions.Request.USUAL.limits());
          attempts.computeIfAbsent(
              subject.id(),
              _ -> new LiveReproduction(attempt -> start(attempt, subject, edited, request, then)));
          listener.run();
        });
  }

  /** With no compiler there is no verdict to keep. */
  private static boolean ranNothing(SearchResult result) {
    return result
        .conclusion(IssueVerdict.class)
        .filter(
            verdict ->
                verdict.status() == IssueVerdict.Status.NOT_REPRODUCED
                    && verdict.versions().isEmpty())
        .isPresent();
  }

  private static boolean wasAdopted(@Nullable SearchResult result) {
    return result != null && result.conclusions().contains(Remark.of(Remark.Kind.ADOPTED));
  }

  private Tasks.Job start(
      LiveReproduction attempt,
      Case subject,
      @Nullable IssueRecipe edited,
      Reproductions.Request request,
      Runnable then) {
    Workspace workspace = shell.workspace();
    return shell
        .tasks()
        .run(
            "Looking for compilers",
            progress -> {
              var reproductions = new Reproductions(workspace, List.of());
              try (Search search = reproductions.start(subject, edited, request)) {
                attempt.follow(search);
                search.follow(progress);
                return reproductions.search(search, attempt);
              }
            },
            result -> {
              attempts.remove(subject.id());
              if (ranNothing(result)) {
                shell.tellAbout(subject.id(), IssueWords.headline(result));
              } else if (result.outcome() != SearchResult.Outcome.STOPPED) {
                edits.set(subject.id(), null);
                shell.session().update(subject.id(), now -> now.withResult(result));
                then.run();
              }
            })
        .whenOver(
            () -> {
              attempts.remove(subject.id(), attempt);
              listener.run();
            });
  }
}
