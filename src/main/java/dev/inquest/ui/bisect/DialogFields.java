package dev.inquest.ui.bisect;

import dev.inquest.command.Syntax;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.ChoiceBoxes;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Makes and reads the dialog's text fields. */
public final class DialogFields {
  private DialogFields() {}

  static TextField text(String id, String prompt) {
    var field = new TextField();
    field.setId("bisect-" + id);
    field.setPromptText(prompt);
    return field;
  }

  static <T> ChoiceBox<T> choice(T[] values, Function<T, String> words) {
    ChoiceBox<T> box = ChoiceBoxes.spelling(words);
    box.getItems().setAll(List.of(values));
    box.setValue(values[0]);
    return box;
  }

  static @Nullable String optional(TextField field) {
    return field.getText().isBlank() ? null : field.getText().strip();
  }

  /** Null for a blank field. */
  public static @Nullable Path path(String text) {
    try {
      return text.isBlank() ? null : Path.of(text.strip()).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new UserError(text + " is not a path: " + e.getReason(), e);
    }
  }

  static List<String> words(TextField field) {
    return Syntax.of(Host.CURRENT).split(field.getText());
  }

  /** What {@link #words} reads back. */
  static String line(List<String> words) {
    return Syntax.of(Host.CURRENT).join(words);
  }

  static @Nullable Double number(TextField field) {
    String text = optional(field);
    try {
      return text == null ? null : Double.valueOf(text);
    } catch (NumberFormatException e) {
      throw new UserError(field.getAccessibleText() + " must be a number, not " + text + ".", e);
    }
  }

  static void set(TextField field, @Nullable Double number) {
    field.setText(
        number == null ? "" : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
  }
}
