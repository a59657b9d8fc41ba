package dev.inquest.ui.investigate;

import dev.inquest.bisect.compiler.Plan;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** How many compilers may run at once, and for how long. */
final class LimitFields {
  private final TextField jobs = field("jobs", "Jobs", Integer.toString(Plan.Limits.usualJobs()));
  private final TextField hang = field("hang", "Hangs after", "automatic");
  private final TextField reduce = field("reduce-for", "Reduce for", "no limit");

  /** As they were typed. */
  record Typed(String jobs, String hang, String reduce) {
    static final Typed NONE = new Typed("", "", "");

    Plan.Limits limits(List<Space> steps) {
      Integer count = number("Jobs", jobs);
      Integer reducing = number("Reduce for", reduce);
      return new Plan.Limits(
          count == null ? Plan.Limits.usualJobs() : count,
          number("Hangs after", hang),
          reducing == null && steps.size() > 1
              ? Integer.valueOf(Plan.Limits.USUAL_REDUCER_SECONDS)
              : reducing);
    }

    private static @Nullable Integer number(String name, String text) {
      if (!text.strip().matches("|[1-9]\\d{0,5}")) {
        throw new UserError("“" + name + "” takes a whole number above 0.");
      }
      return text.isBlank() ? null : Integer.valueOf(text.strip());
    }
  }

  LimitFields(Typed start, Runnable onEdit) {
    jobs.setText(start.jobs());
    hang.setText(start.hang());
    reduce.setText(start.reduce());
    List.of(jobs, hang, reduce)
        .forEach(field -> field.textProperty().addListener((_, _, _) -> onEdit.run()));
  }

  Typed typed() {
    return new Typed(jobs.getText(), hang.getText(), reduce.getText());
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
      row.getChildren().addAll(gap(), Labels.line("Reduce for"), reduce, Labels.line("s", "muted"));
    }
    if (steps.size() > 1) {
      reduce.setPromptText(Integer.toString(Plan.Limits.USUAL_REDUCER_SECONDS));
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
