package dev.inquest.ui.failure;

import dev.inquest.demangle.NameFinder;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.Tool;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.report.page.Printable;
import dev.inquest.report.search.IssueWords;
import dev.inquest.report.search.Summary;
import dev.inquest.triage.Headline;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.ProgramRun;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The answer: what failed, where and on what, and what the searches have proved. */
public final class HeadlinePane implements Pane {
  private static final int LONGEST_LINE = 240;
  private static final PseudoClass ANSWERED = PseudoClass.getPseudoClass("answered");

  private final Shell shell;
  private final VBox root = new VBox();
  private final FailureChooser chooser;
  private final Tasks.Latest working;

  private record Answer(Headline headline, String relation) {}

  public HeadlinePane(Shell shell) {
    this.shell = shell;
    chooser = new FailureChooser(shell.session());
    working = shell.tasks().latest();
    root.setId("headline");
    root.getStyleClass().add("headline");
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    Case current = now.current();
    boolean changed =
        now.differs(before, View::current)
            || now.differs(before, View::failure)
            || now.differs(before, View::names);
    if (current == null || !changed) {
      return;
    }
    Failure failure = now.failure();
    if (failure == null) {
      working.cancel();
      fill(now, withoutFailure(current));
      return;
    }
    // Both look at every frame, of which there may be 100,000.
    working.run(
        _ -> new Answer(Headline.of(failure), FailureChooser.relation(now)),
        answer -> {
          fill(now, describe(failure, answer.headline(), now));
          if (now.analysis().failures().size() > 1) {
            chooser.show(now, answer.relation());
            root.getChildren().add(chooser);
          }
        });
  }

  private void fill(View view, List<Node> lines) {
    root.getChildren().setAll(lines);
    root.pseudoClassStateChanged(ANSWERED, view.verdict().isPresent());
    view.verdict().ifPresent(result -> root.getChildren().addFirst(verdict(result)));
    view.results().reversed().stream()
        .filter(
            result ->
                (result.outcome() == SearchResult.Outcome.UNDEFINED_BEHAVIOUR
                        && view.verdict().isEmpty())
                    || result.provesCause())
        .findFirst()
        .ifPresent(result -> root.getChildren().add(cause(result)));
  }

  private static Node verdict(SearchResult result) {
    String words = IssueWords.headline(result);
    Label line = Labels.line(words, "verdict");
    line.setId("verdict");
    line.setGraphic(
        switch (result.conclusion(IssueVerdict.class).orElseThrow().status()) {
          case REPRODUCES -> Icons.of(Feather.X_CIRCLE, "danger");
          case FIXED -> Icons.of(Feather.CHECK_CIRCLE, "success");
          case NOT_REPRODUCED, UNDEFINED_BEHAVIOUR, NO_REPRODUCER ->
              Icons.of(Feather.ALERT_CIRCLE, "warning");
        });
    Tips.on(line, words);
    Copying.offer(line, () -> words);
    return line;
  }

  private static Node cause(SearchResult result) {
    Label line = Labels.line(Summary.answer(result));
    line.setId("cause");
    line.setGraphic(Icons.of(Feather.CHECK_CIRCLE, "success"));
    Tips.on(line, Summary.of(result));
    Copying.offer(line, () -> Summary.of(result));
    return line;
  }

  private static List<Node> withoutFailure(Case current) {
    // A text's summary would only say that it holds no failure.
    String inputs =
        current.inputs().stream()
            .filter(input -> input.kind() != Input.Kind.TEXT)
            .limit(3)
            .map(Input::summary)
            .distinct()
            .collect(Collectors.joining("; "));
    Label title = Labels.line(current.title(), "headline-title");
    return inputs.isEmpty() ? List.of(title) : List.of(title, Labels.line(inputs, "muted"));
  }

  private List<Node> describe(Failure failure, Headline headline, View view) {
    Label title = Labels.line(spelled(headline.title(), view), "headline-title");
    title.setId("headline-title");
    HBox top = Bars.row(Bars.grow(title));
    Tool tool = failure.tool();
    if (tool != null && tool.version() != null) {
      top.getChildren().add(Labels.chip(tool.name() + " " + Printable.clip(tool.version(), 24)));
    }
    if (tool != null && tool.target() != null) {
      top.getChildren().add(Labels.chip(Printable.clip(tool.target(), 36)));
    }
    var lines = new ArrayList<Node>(List.of(top));
    var copied = new StringBuilder(headline.title());
    String message = headline.message();
    if (message != null && !message.isEmpty()) {
      Node text = Labels.selectable(spelled(message, view), "mono");
      if (failure.message() != null && failure.message().length() > message.length()) {
        Tips.on(text, failure.message());
      }
      lines.add(text);
      copied.append('\n').append(message);
    }
    String subject = headline.subject();
    if (subject != null) {
      lines.add(Labels.selectable(spelled(subject, view), "muted"));
      copied.append('\n').append(subject);
    }
    if (ProgramRun.of(failure).isPresent()) {
      top.getChildren()
          .addAll(
              shell.actions().button(Action.RUN_PROGRAM, "Run Again…"),
              shell.actions().button(Action.BISECT_COMMITS, "Bisect Commits…"));
    }
    top.getChildren()
        .add(
            Buttons.icon(
                "Copy the headline",
                Feather.COPY,
                () -> shell.copy(copied.toString(), "the headline")));
    return lines;
  }

  private static String spelled(String text, View view) {
    return Printable.clip(
        NameFinder.replace(text, name -> view.names().spell(name.mangled())).replace('\n', ' '),
        LONGEST_LINE);
  }
}
