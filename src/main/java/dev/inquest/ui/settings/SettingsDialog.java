package dev.inquest.ui.settings;

import dev.inquest.platform.Settings;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.kordamp.ikonli.feather.Feather;

/** Every setting, on one page. */
final class SettingsDialog {
  private static final List<String> THEME_NAMES = List.of("As the system", "Light", "Dark");
  private static final List<Settings.Theme> THEMES =
      List.of(Settings.Theme.SYSTEM, Settings.Theme.LIGHT, Settings.Theme.DARK);

  private final Shell shell;
  private final ChoiceBox<String> theme = new ChoiceBox<>();
  private final Spinner<Integer> fontSize;
  private final Spinner<Integer> cache;
  private final TextArea symbolFolders;
  private final TextArea symbolServers;
  private final TextArea repositories;
  private final TextArea toolchains;
  private final TextField editor;
  private final TextField fetchCommand;

  SettingsDialog(Shell shell) {
    this.shell = shell;
    Settings now = shell.settings().get();
    theme.getItems().setAll(THEME_NAMES);
    theme.getSelectionModel().select(THEMES.indexOf(now.theme()));
    fontSize = number(SettingsFeature.SMALLEST_FONT, SettingsFeature.LARGEST_FONT, now.fontSize());
    cache = number(1, 4096, now.cacheGibibytes());
    symbolFolders = lines(now.symbolFolders(), "Build trees and symbol stores, one a line");
    symbolServers =
        lines(now.symbolServers(), "https://… (SymSrv, debuginfod or Breakpad), one a line");
    repositories = lines(now.repositories(), "Repositories and source folders, one a line");
    toolchains = lines(now.toolchains(), "Compilers or their folders, beyond those that are found");
    editor = new TextField(now.editor());
    fetchCommand = new TextField(now.fetchCommand());
    fetchCommand.setPromptText("Optional: your own command for downloading a compiler");
    editor.setPromptText("code -g {file}:{line}");
  }

  void open() {
    var form =
        new Form()
            .field("Theme", theme)
            .field("Font size", fontSize)
            .field("Symbol folders", symbolFolders, addFolder(symbolFolders))
            .field("Symbol servers", symbolServers)
            .hint("A server learns the name and identity of each module that is asked for.")
            .field("Cache size", Bars.row(cache, Labels.line("GiB")))
            .field("Repositories", repositories, addFolder(repositories))
            .field("Toolchains", toolchains, addFolder(toolchains))
            .field("Fetch with", fetchCommand)
            .field("Editor", editor);
    cache.setAccessibleText("Cache size in GiB");
    var scroll = new ScrollPane(form);
    scroll.setFitToWidth(true);
    form.setPrefWidth(640);
    var dialog = shell.dialogs().create("Settings", scroll, ButtonType.OK, ButtonType.CANCEL);
    dialog.setOnHidden(
        _ -> {
          if (ButtonType.OK.equals(dialog.getResult())) {
            shell.changeSettings(_ -> chosen());
          }
        });
    dialog.show();
  }

  private Settings chosen() {
    return new Settings(
        THEMES.get(theme.getSelectionModel().getSelectedIndex()),
        fontSize.getValue(),
        entries(symbolFolders),
        entries(symbolServers),
        entries(repositories),
        entries(toolchains),
        editor.getText().strip(),
        cache.getValue(),
        fetchCommand.getText().strip());
  }

  private Node addFolder(TextArea list) {
    return Buttons.icon(
        "Add a folder…",
        Feather.FOLDER_PLUS,
        () ->
            shell
                .dialogs()
                .chooseFolder("Add a folder")
                .ifPresent(
                    folder -> list.setText((list.getText().strip() + "\n" + folder).strip())));
  }

  private static Spinner<Integer> number(int least, int most, int value) {
    var spinner = new Spinner<Integer>(least, most, value);
    spinner.setPrefWidth(100);
    return spinner;
  }

  private static TextArea lines(List<String> entries, String prompt) {
    var area = new TextArea(String.join("\n", entries));
    area.setPromptText(prompt);
    area.setPrefRowCount(2);
    return area;
  }

  private static List<String> entries(TextArea area) {
    return area.getText()
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .distinct()
        .toList();
  }
}
