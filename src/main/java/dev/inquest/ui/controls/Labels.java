package dev.inquest.ui.controls;

import atlantafx.base.controls.SelectableTextFlow;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;

/** Text in the window's style. The style classes are those of {@code inquest.css}. */
public final class Labels {
  private Labels() {}

  /** One line, which ends in an ellipsis when it does not fit. */
  public static Label line(String text, String... styles) {
    var label = new Label(text);
    label.setMnemonicParsing(false);
    label.getStyleClass().addAll(styles);
    return label;
  }

  public static Label wrapped(String text, String... styles) {
    Label label = line(text, styles);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** A word in a rounded box, such as "inlined". */
  public static Label chip(String text, String... styles) {
    Label label = line(text, styles);
    label.getStyleClass().add("chip");
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  /** Wrapped text that can be selected with the mouse and copied. */
  public static SelectableTextFlow selectable(String text, String... styles) {
    var words = new Text(text);
    words.getStyleClass().addAll(styles);
    var flow = new SelectableTextFlow(words);
    flow.setAccessibleText(text);
    flow.setMinWidth(0);
    return flow;
  }
}
