package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.workbench.CompilerRequest;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;

/** How many compilers may run at once, and for how long. */
final class LimitFields {
  private final TextField jobs =
      field("jobs", "Jobs", Integer.toString(CompilerRequest.Limits.usualJobs()));
  private final TextField hang = field("hang", "Hangs after", "automatic");
  private final TextField reduce = field("reduce-for", "Reduce for", "no limit");

  private final CheckBox cvise = new CheckBox("Polish with cvise");

  LimitFields(DialogValues.Limits start, Runnable onEdit) {
    cvise.setId("cvise");
    cvise.setMinWidth(Region.USE_PREF_SIZE);
    cvise.setSelected(start.cvise());
    cvise.selectedProperty().addListener((_, _, _) -> onEdit.run());
    jobs.setText(start.jobs());
    hang.setText(start.hang());
    reduce.setText(start.reduce());
    List.of(jobs, hang, reduce)
        .forEach(field -> field.textProperty().addListener((_, _, _) -> onEdit.run()));
  }

  DialogValues.Limits typed() {
    return new DialogValues.Limits(
        jobs.getText(), hang.getText(), reduce.getText(), cvise.isSelected());
  }

  void addTo(Form form, List<Space> steps) {
    var row =
        Bars.row(
            jobs,
            Labels.line("jobs", "muted"),
            gap(),
            Labels.line("Hangs after"),
            hang,
            Labels.line("s", "muted"));
    if (steps.contains(Space.INPUT)) {
      row.getChildren()
          .addAll(
              gap(), Labels.line("Reduce for"), reduce, Labels.line("s", "muted"), gap(), cvise);
    }
    if (steps.size() > 1) {
      reduce.setPromptText(Integer.toString(CompilerRequest.Limits.USUAL_REDUCER_SECONDS));
    }
    form.field("Limits", row);
  }

  private static Node gap() {
    return Labels.line("  ");
  }

  private static TextField field(String id, String name, String prompt) {
    var field = new TextField();
    field.setId(id);
    field.setAccessibleText(name);
    field.setPromptText(prompt);
    field.setPrefColumnCount(6);
    return field;
  }
}
