package dev.inquest.ui.controls;

import java.util.function.Function;
import javafx.scene.control.ChoiceBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Choices among things that are not text. */
public final class ChoiceBoxes {
  private ChoiceBoxes() {}

  /** An empty box that will show each item in these words. */
  public static <T> ChoiceBox<T> spelling(Function<T, String> words) {
    var box = new ChoiceBox<T>();
    box.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(@Nullable T item) {
            return item == null ? "" : words.apply(item);
          }

          @Override
          public T fromString(String text) {
            throw new UnsupportedOperationException("a choice cannot be typed");
          }
        });
    return box;
  }
}
