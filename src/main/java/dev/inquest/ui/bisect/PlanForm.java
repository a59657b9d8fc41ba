package dev.inquest.ui.bisect;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Recipe;
import dev.inquest.platform.UserError;
import dev.inquest.report.page.Printable;
import dev.inquest.triage.Headline;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.BisectionGuess;
import dev.inquest.workbench.BisectionRequest;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.PresetChoice;
import dev.inquest.workbench.ProgramRun;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The fields of a plan. What the user has not typed follows the crash and the repository. */
final class PlanForm {

  private final Shell shell;
  private final View view;
  private final Tasks.Latest guessing;
  private final Tasks.Latest applying;
  private final TextField repository =
      DialogFields.text("repository", "A git repository. It is only read.");
  private final TextField good = DialogFields.text("good", "Empty: go back until one works");
  private final TextField bad = DialogFields.text("bad", "HEAD");
  private final TextField build = DialogFields.text("build", "Optional: a line for the shell");
  private final TextField test = DialogFields.text("test", "A program and its arguments");
  private final ChoiceBox<Rule> rule =
      DialogFields.choice(
          Rule.values(),
          each ->
              switch (each) {
                case AUTOMATIC -> "The signature if a failure is known, else the exit code";
                case SIGNATURE -> "The failure's signature";
                case EXIT_CODE -> "The exit code, as in git bisect run";
                case WRONG_CODE -> "The compiled program's behaviour (wrong code)";
                case MANUAL -> "My own verdicts";
              });
  private final MoreFields more = new MoreFields();
  private final Map<TextField, String> suggested = new HashMap<>();
  private @Nullable Preset preset;

  PlanForm(Shell shell) {
    this.shell = shell;
    view = shell.session().view();
    guessing = shell.tasks().latest();
    applying = shell.tasks().latest();
    rule.setId("bisect-rule");

    repository.textProperty().addListener((_, _, folder) -> guess(folder));
    // What a preset builds depends on the program that the test runs, and on the range's age.
    List.of(good, bad, test)
        .forEach(field -> field.textProperty().addListener((_, _, _) -> applyPreset(false)));
  }

  Node node() {
    var presets = new MenuButton("Preset");
    for (Preset each : Preset.values()) {
      presets
          .getItems()
          .add(
              Copying.item(
                  each.toString(),
                  () -> {
                    List.of(build, test).forEach(field -> suggested.put(field, field.getText()));
                    preset = each;
                    applyPreset(true);
                  }));
    }
    presets.setMinWidth(MenuButton.USE_PREF_SIZE);
    Failure failure = view.failure();
    bad.setAccessibleText("Bad");
    var main =
        new Form()
            .field("Repository", repository, Buttons.text("Browse…", null, this::browse))
            .field("Good", good, Labels.line("Bad"), Bars.grow(bad))
            .hint("A hash, tag, branch or date (2025-03-01).")
            .field("Build", build, presets)
            .field("Test", test)
            .hint(
                "Both run in a checkout of their own, with its hash in INQUEST_COMMIT. The test"
                    + " gets no shell, and files that are not committed need absolute paths. If the"
                    + " build itself shows the failure, leave the test empty.")
            .field("Judge by", rule)
            .hint(
                failure == null
                    ? "By signature, the failure to look for is taken from the bad end."
                    : "Looking for: " + Printable.clip(Headline.of(failure).line(), 160));
    var tabs =
        new TabPane(
            tab("Search", main),
            tab("History", more.history()),
            tab("Probes", more.probes()),
            tab("Wrong Code", more.wrongCode()));
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    // A tab pane does not ask its content how tall wrapped text makes it.
    tabs.setStyle("-fx-pref-height: 24em");
    tabs.setAccessibleText("Settings of the search");
    return tabs;
  }

  private static Tab tab(String title, Form form) {
    form.getStyleClass().add("padded");
    return new Tab(title, form);
  }

  /** Starts from the case's last plan, or else from its repository. */
  void fill(@Nullable BisectionRequest request) {
    if (request == null) {
      Optional<ProgramRun> run = Optional.ofNullable(view.failure()).flatMap(ProgramRun::of);
      run.ifPresent(own -> suggest(test, DialogFields.line(own.asTest())));
      Optional.ofNullable(view.current())
          .map(Case::repository)
          .or(() -> run.flatMap(ProgramRun::repository).map(Path::toString))
          .or(() -> shell.workspace().settings().repositories().stream().findFirst())
          .ifPresent(repository::setText);
    } else {
      CommitPlan last = request.plan();
      good.setText(Objects.requireNonNullElse(last.range().good(), ""));
      bad.setText(last.range().bad());
      build.setText(Objects.requireNonNullElse(last.recipe().build(), ""));
      test.setText(DialogFields.line(last.recipe().test()));
      rule.setValue(last.verdicts().rule());
      more.fill(request);
      repository.setText(last.range().repository());
      guessing.cancel();
    }
  }

  void focus() {
    (repository.getText().isEmpty() ? repository : good).requestFocus();
  }

  private void browse() {
    shell
        .dialogs()
        .chooseFolder("Choose the repository")
        .ifPresent(folder -> repository.setText(folder.toString()));
  }

  private void guess(String folder) {
    Case current = view.current();
    List<SearchResult> results = current == null ? List.of() : current.results();
    guessing.run(
        _ ->
            unlessHalfTyped(
                () ->
                    BisectionGuess.of(
                        Path.of(folder), view.failure(), view.analysis().findings(), results)),
        found ->
            found
                .filter(_ -> !folder.isBlank())
                .ifPresent(
                    guess -> {
                      preset = guess.preset();
                      suggest(good, guess.good());
                      suggest(bad, guess.bad());
                      applyPreset(true);
                    }));
  }

  /** A test that the user has emptied stays empty, unless {@code anew}. */
  private void applyPreset(boolean anew) {
    Preset chosen = preset;
    if (chosen == null) {
      return;
    }
    Range range = range();
    boolean guessed = test.getText().equals(suggested.getOrDefault(test, ""));
    List<String> typed = anew && guessed ? List.of() : DialogFields.words(test);
    applying.run(
        _ -> unlessHalfTyped(() -> PresetChoice.of(chosen, range, view.failure(), typed)),
        found ->
            found.ifPresent(
                usual -> {
                  suggest(build, usual.build());
                  more.suggest(usual.steps());
                  suggest(test, DialogFields.line(usual.test()));
                }));
  }

  /** Errors are ignored while the user types. The Start button reports them. */
  private static <T> Optional<T> unlessHalfTyped(Supplier<T> guess) {
    try {
      return Optional.of(guess.get());
    } catch (UserError | InvalidPathException _) {
      return Optional.empty();
    }
  }

  private Range range() {
    return more.range(
        repository.getText().strip(),
        DialogFields.optional(good),
        Objects.requireNonNullElse(DialogFields.optional(bad), "HEAD"));
  }

  private void suggest(TextField field, String text) {
    if (field.getText().equals(suggested.getOrDefault(field, ""))) {
      field.setText(text);
      suggested.put(field, text);
    }
  }

  /** Throws a {@link UserError} for a field that cannot be read. */
  BisectionRequest request() {
    if (repository.getText().isBlank()) {
      throw new UserError("Choose the repository to search.");
    }
    Case current = view.current();
    CommitPlan.Crash crash =
        current == null
            ? CommitPlan.Crash.NONE
            : Bisections.crash(current, view.selection().failure());
    Recipe recipe = more.recipe(DialogFields.optional(build), DialogFields.words(test));
    return new BisectionRequest(
        new CommitPlan(range(), recipe, more.verdicts(rule.getValue()), crash, more.jobs()),
        more.extras(),
        more.program());
  }
}
