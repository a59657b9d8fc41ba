package dev.inquest.ui.investigate;

import dev.inquest.command.CommandLines;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Change;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.bisect.ProgramFields;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.ChoiceBoxes;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.CompilerPreview;
import dev.inquest.workbench.Lead;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The dialog's fields, and the command that they give. */
final class CommandForm {
  private static final int MOST_CHANGES = 300;
  private static final String NAMED_INPUT = "The file that the command names";

  final Form form = new Form();
  private final Shell shell;
  private final Runnable onEdit;
  private final ChoiceBox<Lead> leads =
      choice(
          lead -> lead.origin() + ": " + Printable.clip(CommandLines.display(lead.command()), 70));
  private final ChoiceBox<CompilerPreview.Installed> toolchains =
      choice(toolchain -> toolchain.name() + "   " + toolchain.program());
  private final TextArea command = lines("command", 2);
  private final TextArea arguments = lines("arguments", 3);
  private final TextField input = new TextField();
  private final TextField folder = new TextField();
  private final TextField works = new TextField();
  private final TextField then = new TextField();
  private final LimitFields limits;
  private final CheckBox runProgram = new CheckBox("Run the program, and look for wrong code");
  private final ProgramFields program;
  private final VBox changes = new VBox(3);
  private final Set<String> allowed = new HashSet<>();
  private @Nullable String picked;
  private boolean showing;

  CommandForm(
      Shell shell,
      List<Lead> found,
      @Nullable DialogValues earlier,
      List<Space> steps,
      Runnable onEdit) {
    boolean compares = steps.equals(List.of(Space.FLAGS));
    limits = new LimitFields(earlier == null ? DialogValues.Limits.NONE : earlier.limits(), onEdit);
    program = new ProgramFields(onEdit);
    runProgram.setId("run-program");
    this.shell = shell;
    this.onEdit = onEdit;
    input.setPromptText(NAMED_INPUT);
    leads.getItems().setAll(found);
    leads.valueProperty().addListener((_, _, lead) -> take(lead));
    leads.getSelectionModel().selectFirst();
    if (earlier != null) {
      restore(earlier, compares);
    }
    runProgram.selectedProperty().addListener((_, _, _) -> onEdit.run());
    Stream.<TextInputControl>of(command, input, folder, works, then)
        .forEach(field -> field.textProperty().addListener((_, _, _) -> onEdit.run()));
    toolchains
        .valueProperty()
        .addListener(
            (_, _, toolchain) -> {
              if (!showing) {
                picked = toolchain.program();
                onEdit.run();
              }
            });
    layOut(found.size() > 1, compares, steps);
  }

  DialogValues values() {
    return new DialogValues(
        leads.getValue(),
        command.getText(),
        picked,
        input.getText(),
        folder.getText(),
        works.getText(),
        then.getText(),
        Set.copyOf(allowed),
        limits.typed(),
        runProgram.isSelected() ? program.values() : null);
  }

  /** Puts the keyboard where the user must look or type next. */
  void focus(boolean runnable) {
    (runnable ? arguments : arguments.getText().isEmpty() ? command : input).requestFocus();
  }

  void show(DialogValues.Shown shown) {
    Optional<CompilerPreview> preview = Optional.ofNullable(shown.preview());
    showing = true;
    if (!toolchains.getItems().equals(shown.compilers())) {
      toolchains.getItems().setAll(shown.compilers());
    }
    toolchains.setValue(preview.flatMap(CompilerPreview::compiler).orElse(null));
    showing = false;
    arguments.setText(
        preview.stream()
            .flatMap(found -> found.commands().stream())
            .map(CommandLines::display)
            .collect(Collectors.joining("\n")));
    List<Change> sorted =
        preview.stream()
            .flatMap(found -> found.changes().stream())
            .sorted(Comparator.comparing(change -> change.kind() == Change.Kind.EDIT))
            .toList();
    Object focused =
        form.getScene() != null && form.getScene().getFocusOwner() instanceof CheckBox box
            ? box.getUserData()
            : null;
    changes.getChildren().setAll(sorted.stream().limit(MOST_CHANGES).map(this::row).toList());
    changes.getChildren().stream()
        .filter(row -> focused != null && focused.equals(row.getUserData()))
        .forEach(Node::requestFocus);
    if (sorted.isEmpty() || sorted.size() > MOST_CHANGES) {
      changes
          .getChildren()
          .add(
              Labels.line(
                  sorted.isEmpty() ? "None" : "and " + (sorted.size() - MOST_CHANGES) + " more",
                  "muted"));
    }
  }

  private Node row(Change change) {
    if (change.kind() == Change.Kind.EDIT) {
      return Labels.wrapped(change.text());
    }
    var box = new CheckBox("Allow " + change.before() + " (" + change.why() + ")");
    box.setMnemonicParsing(false);
    box.setWrapText(true);
    box.setMinHeight(Region.USE_PREF_SIZE);
    box.setUserData(change.before());
    box.setSelected(change.kind() == Change.Kind.ALLOWED);
    box.setOnAction(
        _ -> {
          if (!allowed.remove(change.before())) {
            allowed.add(change.before());
          }
          onEdit.run();
        });
    return box;
  }

  private void take(Lead lead) {
    command.setText(CommandLines.display(lead.command()));
    input.setPromptText(
        lead.input() == null ? NAMED_INPUT : lead.input().name() + ", from the case");
    picked = null;
  }

  private void restore(DialogValues earlier, boolean compares) {
    if (leads.getItems().contains(earlier.lead())) {
      leads.setValue(earlier.lead());
    }
    command.setText(earlier.command());
    input.setText(earlier.input());
    folder.setText(earlier.folder());
    works.setText(compares ? earlier.works() : "");
    then.setText(compares ? earlier.then() : "");
    picked = earlier.compiler();
    allowed.addAll(earlier.allowed());
    if (earlier.program() != null) {
      runProgram.setSelected(true);
      program.fill(earlier.program());
    }
  }

  private void layOut(boolean severalLeads, boolean compares, List<Space> steps) {
    var dialogs = shell.dialogs();
    command.setPromptText("clang -O2 -c crash.c");
    folder.setPromptText("Where the command's relative paths start");
    works.setPromptText("Optional: a command that works, to search only the differences");
    then.setPromptText("For cmake and configure: a line that builds and tests");
    input.setId("input");
    folder.setId("folder");
    then.setId("then");
    toolchains.setId("toolchain");
    arguments.setEditable(false);
    if (severalLeads) {
      form.field("From", leads);
    }
    form.field("Command", command);
    if (compares) {

      form.field("Works", works).field("Then", then);
    }
    form.field(
            "Compiler",
            toolchains,
            Buttons.icon("Add a folder of compilers…", Feather.FOLDER_PLUS, this::addToolchains))
        .field(
            "Input",
            input,
            browse(
                "Choose the input…",
                input,
                () -> dialogs.chooseFiles("Choose the input").stream().findFirst()))
        .field(
            "Folder",
            folder,
            browse("Choose the folder…", folder, () -> dialogs.chooseFolder("Choose the folder")));
    runProgram.setPadding(new Insets(5, 0, 0, 0));
    Region programFields = program.compact();
    runProgram.selectedProperty().subscribe(runs -> Presence.set(programFields, runs));
    form.field("Program", new VBox(6, runProgram, programFields));
    limits.addTo(form, steps);
    var scroll = new ScrollPane(changes);
    changes.setId("changes");
    scroll.getStyleClass().add("changes");
    scroll.setFitToWidth(true);
    // A command from a report needs many changes, and a typed one few.
    scroll.setPrefHeight(compares || leads.getItems().isEmpty() ? 90 : 150);
    GridPane.setVgrow(scroll, Priority.ALWAYS);
    GridPane.setVgrow(arguments, Priority.ALWAYS);
    form.field("Changes", scroll).field("Will run", arguments);
    form.hint(
        "Without a shell, on a copy of the input, in a scratch folder. A search also runs it with"
            + " other versions and with fewer flags.");
  }

  private void addToolchains() {
    shell.actions().run(Action.ADD_COMPILERS);
    onEdit.run();
  }

  private static Button browse(String name, TextField field, Supplier<Optional<Path>> chooser) {
    return Buttons.icon(
        name,
        Feather.FOLDER,
        () -> chooser.get().ifPresent(path -> field.setText(path.toString())));
  }

  private static TextArea lines(String id, int rows) {
    var area = new TextArea();
    area.setId(id);
    area.setWrapText(true);
    area.setPrefRowCount(rows);
    area.setMinHeight(Region.USE_PREF_SIZE);
    area.getStyleClass().add("mono");
    return area;
  }

  private static <T> ChoiceBox<T> choice(Function<T, String> text) {
    ChoiceBox<T> box = ChoiceBoxes.spelling(text);
    box.setMaxWidth(Double.MAX_VALUE);
    return box;
  }
}
