package dev.inquest.ui.issue;

import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.UserError;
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
  private final Shell shell;
  private final SearchLauncher runs;
  private final Tasks.Latest reads;
  private final Map<String, LiveReproduction> attempts = new HashMap<>();
  private final Map<String, EditedCode> typed = new HashMap<>();
  private @Nullable CaseIssue reading;
  private @Nullable String readCase;
  // Asked for before it was known whether the case is an issue.
  private @Nullable List<Space> waiting;
  private Runnable listener = () -> {};

  IssueController(Shell shell, SearchLauncher runs) {
    this.shell = shell;
    this.runs = runs;
    reads = shell.tasks().latest();
    shell.session().onChange(this::follow);
  }

  void onChange(Runnable value) {
    listener = value;
  }

  /** Empty unless the view's case is an issue. */
  Optional<IssueState> of(View view) {
    Case current = view.current();
    if (current == null || reading == null || !current.id().equals(readCase)) {
      return Optional.empty();
    }
    return Optional.of(
        new IssueState(
            current.id(),
            reading,
            IssueVerdict.latestIn(current.results()).orElse(null),
            attempts.get(current.id()),
            typed.get(current.id())));
  }

  Optional<IssueState> current() {
    return of(shell.session().view());
  }

  private void follow(View before, View now) {
    Case current = now.current();
    if (now.differs(before, View::caseId)) {
      waiting = null;
      readCase = null;
    }
    if (current == null) {
      reads.cancel();
    } else if (now.differs(
        before, view -> view.current() == null ? null : view.current().inputs())) {
      reads.run(
          _ -> CaseIssue.of(current),
          found -> take(current.id(), found.orElse(null)),
          _ -> take(current.id(), null));
    }
  }

  private void take(String caseId, @Nullable CaseIssue found) {
    boolean opened = !caseId.equals(readCase);
    List<Space> steps = waiting;
    waiting = null;
    readCase = caseId;
    reading = found;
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
    typed.put(caseId, code);
    listener.run();
  }

  /**
   * Does what Reproduce, Investigate or a single search means for an issue. Returns false if the
   * case is none.
   */
  boolean takeOver(List<Space> steps) {
    if (shell.session().view().hasCase() && readCase == null) {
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
      // Nothing runs that the user has not had before their eyes.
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
              if (result.outcome() != SearchResult.Outcome.STOPPED) {
                typed.remove(subject.id());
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
