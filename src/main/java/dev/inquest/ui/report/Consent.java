package dev.inquest.ui.report;

import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** Asks before exporting something that cannot be redacted. Enter leaves it out. */
final class Consent {
  private Consent() {}

  static void aboutOutsideFiles(Shell shell, List<String> files, Consumer<Boolean> answer) {
    ask(
        shell,
        "Your Own Files Were Read",
        "To make the reduced input and IR, the compiler read these files from outside the case and"
            + " the toolchain. What they hold may now be a part of those results.",
        files,
        "the results",
        answer);
  }

  static void aboutDumps(Shell shell, List<String> dumps, Consumer<Boolean> answer) {
    ask(
        shell,
        "Include the Dump?",
        "A dump holds the memory of the process, with any passwords and documents that were in it,"
            + " and cannot be redacted. The stacks are included either way.",
        dumps,
        "the dump",
        answer);
  }

  private static void ask(
      Shell shell,
      String title,
      String question,
      List<String> files,
      String what,
      Consumer<Boolean> answer) {
    var list = new ListView<String>();
    list.getItems().setAll(files);
    list.setAccessibleText("Files");
    list.setPrefHeight(140);
    var content = new VBox(10, Labels.wrapped(question), list);
    content.setPrefWidth(560);
    var leave = new ButtonType("Leave " + what + " out", ButtonData.OK_DONE);
    var include = new ButtonType("Include " + what, ButtonData.OTHER);
    var dialog = shell.dialogs().create(title, content, include, leave, ButtonType.CANCEL);
    for (ButtonType type : List.of(include, leave)) {
      ((Button) dialog.getDialogPane().lookupButton(type)).setMinWidth(Button.USE_PREF_SIZE);
    }
    dialog.setOnHidden(
        _ -> {
          if (include.equals(dialog.getResult()) || leave.equals(dialog.getResult())) {
            answer.accept(include.equals(dialog.getResult()));
          }
        });
    dialog.show();
  }
}
