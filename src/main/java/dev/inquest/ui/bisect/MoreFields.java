package dev.inquest.ui.bisect;

import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.CommitPlan.Verdicts;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Range.Steps;
import dev.inquest.model.commits.Recipe;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.workbench.BisectionRequest;
import dev.inquest.workbench.ProgramRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The fields of a plan that most searches leave alone. */
final class MoreFields {
  private final ChoiceBox<Steps> steps =
      DialogFields.choice(
          Steps.values(),
          each ->
              switch (each) {
                case ALL_COMMITS -> "Search every commit";
                case FIRST_PARENT -> "Take each merge as one step";
                case FIRST_PARENT_THEN_INSIDE ->
                    "Take each merge as one step, then search inside it";
              });
  private final TextField paths =
      DialogFields.text("paths", "Commits that touch these are searched first");
  private final TextField apply =
      DialogFields.text("apply", "Build fixes to put on each probe that lacks them");
  private final CheckBox findFix =
      new CheckBox("Find the commit that fixed it: the bad end is the older");
  private final CheckBox trustEnds =
      new CheckBox("Trust the ends: probe one only if the answer rests on it");
  private final TextField jobs = DialogFields.text("jobs", "1");
  private final TextField launcher = DialogFields.text("launcher", "Such as srun -c 32");
  private final TextField testLimit = DialogFields.text("test-limit", "Seconds; empty: automatic");
  private final TextField buildLimit = DialogFields.text("build-limit", "Seconds; empty: none");
  private final TextField confidence =
      DialogFields.text("confidence", "Empty: 0.99. Set it to look harder for a rare failure.");
  private final CheckBox errorsPass =
      new CheckBox("Count an ordinary error, such as a diagnostic, as good");
  private final TextField folder =
      DialogFields.text(
          "folder", "Empty: a checkout. Name a folder if the test fetches a prebuilt program.");
  private final CheckBox adopt =
      new CheckBox("If the bad end's failure is not the report's, search for it anyway");
  private final CheckBox fetch =
      new CheckBox("For a compiler, first narrow the range by downloaded releases");
  private final CheckBox clean = new CheckBox("Use a clean build for every probe");
  private final CheckBox confirm =
      new CheckBox("Look for flakiness, and confirm the culprit with clean builds");

  private final ProgramFields program = new ProgramFields(() -> {});
  private Steps suggested = Steps.ALL_COMMITS;

  MoreFields() {
    confirm.setSelected(true);
    confirm.setId("bisect-confirm");
    clean.setId("bisect-clean");
  }

  Form history() {
    return new Form()
        .field("Merges", steps)
        .field("Paths", paths)
        .field("Apply commits", apply)
        .field("Ends", new VBox(8, findFix, trustEnds, adopt, fetch));
  }

  Form probes() {
    launcher.setAccessibleText("Launcher");
    buildLimit.setAccessibleText("Build limit");
    return new Form()
        .field("Jobs", jobs, Labels.line("Launcher"), Bars.grow(launcher))
        .field("Test limit", testLimit, Labels.line("Build limit"), Bars.grow(buildLimit))
        .field("Confidence", confidence)
        .field("Run in", folder)
        .field("Options", new VBox(8, confirm, clean, errorsPass));
  }

  Form wrongCode() {
    return program
        .form()
        .hint(
            "Used when commits are judged by the compiled program's behaviour. The reference is a"
                + " good compiler or a whole command; by default it is the bad end at -O0. A test"
                + " runs $INQUEST_PROGRAM, and succeeds if it is right.");
  }

  ProgramRequest program() {
    return program.values().request();
  }

  /** A choice that the user has made stays. */
  void suggest(Steps usual) {
    if (steps.getValue() == suggested) {
      steps.setValue(usual);
      suggested = usual;
    }
  }

  void fill(BisectionRequest last) {
    CommitPlan plan = last.plan();
    program.fill(ProgramFields.Values.of(last.program()));
    confirm.setSelected(!last.extras().contains(Extra.NO_CONFIRM));
    clean.setSelected(last.extras().contains(Extra.CLEAN));
    fetch.setSelected(last.extras().contains(Extra.FETCH));
    adopt.setSelected(last.extras().contains(Extra.ADOPT));
    steps.setValue(plan.range().steps());
    paths.setText(DialogFields.line(plan.range().paths()));
    findFix.setSelected(plan.range().findFix());
    apply.setText(DialogFields.line(plan.recipe().apply()));
    launcher.setText(DialogFields.line(plan.recipe().launcher()));
    folder.setText(Objects.requireNonNullElse(plan.recipe().folder(), ""));
    DialogFields.set(testLimit, plan.recipe().testSeconds());
    DialogFields.set(buildLimit, plan.recipe().buildSeconds());
    DialogFields.set(confidence, plan.verdicts().confidence());
    errorsPass.setSelected(
        plan.verdicts().errorsPass() || last.extras().contains(Extra.ERRORS_PASS));
    trustEnds.setSelected(!plan.verdicts().checkEnds());
    jobs.setText(Integer.toString(plan.jobs()));
  }

  Range range(String repository, @Nullable String good, String bad) {

    return new Range(
        repository, good, bad, findFix.isSelected(), steps.getValue(), DialogFields.words(paths));
  }

  Recipe recipe(@Nullable String build, List<String> test) {
    return new Recipe(
        build,
        test,
        DialogFields.optional(folder),
        DialogFields.words(apply),
        DialogFields.words(launcher),
        DialogFields.number(buildLimit),
        DialogFields.number(testLimit));
  }

  Verdicts verdicts(Rule rule) {
    return new Verdicts(
        rule, errorsPass.isSelected(), DialogFields.number(confidence), !trustEnds.isSelected());
  }

  int jobs() {
    return Objects.requireNonNullElse(DialogFields.number(jobs), 1.0).intValue();
  }

  Set<Extra> extras() {
    var extras = EnumSet.noneOf(Extra.class);
    if (clean.isSelected()) {
      extras.add(Extra.CLEAN);
    }
    if (!confirm.isSelected()) {
      extras.add(Extra.NO_CONFIRM);
    }
    if (fetch.isSelected()) {
      extras.add(Extra.FETCH);
    }
    if (adopt.isSelected()) {
      extras.add(Extra.ADOPT);
    }
    return extras;
  }
}
