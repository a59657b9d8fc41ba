package dev.inquest.ui.shell;

import java.util.function.Predicate;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/**
 * Something that the user can do. Each has a menu item and a line in the command palette.
 *
 * @param order within its menu; a line is drawn between hundreds
 */
public record Action(
    String id,
    Menu menu,
    String text,
    Runnable work,
    int order,
    @Nullable Ikon icon,
    @Nullable KeyCombination keys,
    Predicate<View> enabled) {

  // The actions that the tool bar and other features refer to.
  public static final String PASTE = "paste";
  public static final String OPEN = "open";
  public static final String ADD_FILES = "add-files";
  public static final String SYMBOLS = "symbols";
  public static final String REPOSITORY = "repository";
  public static final String REPRODUCE = "reproduce";
  public static final String RUN_PROGRAM = "run-program";
  public static final String INVESTIGATE = "investigate";
  public static final String BISECT_COMMITS = "bisect-commits";
  public static final String COPY_COMMENT = "copy-comment";
  public static final String BLAME = "blame";
  public static final String UNDO_BLAME = "undo-blame";
  public static final String COMPARE = "compare";
  public static final String SETTINGS = "settings";
  public static final String ADD_COMPILERS = "add-compilers";

  /** The bar's menus, and those inside them. BISECT and EXPORT are also on the tool bar. */
  public enum Menu {
    FILE("_File"),
    EDIT("_Edit"),
    VIEW("_View"),
    INVESTIGATE("_Investigate"),
    HELP("_Help"),
    SAMPLES("Open Sample"),
    EXPORT("Export"),
    PANES("Panes"),
    BISECT("Bisect");

    private final String label;

    Menu(String label) {
      this.label = label;
    }

    /** With an underscore before its mnemonic. */
    public String label() {
      return label;
    }
  }

  public static Action of(String id, Menu menu, String text, Runnable work) {
    return new Action(id, menu, text, work, 500, null, null, _ -> true);
  }

  public Action ordered(int place) {
    return new Action(id, menu, text, work, place, icon, keys, enabled);
  }

  public Action withIcon(Ikon ikon) {
    return new Action(id, menu, text, work, order, ikon, keys, enabled);
  }

  /** Gives it a shortcut, such as {@code Shortcut+Shift+B}. */
  public Action withKeys(String combination) {
    return new Action(
        id, menu, text, work, order, icon, KeyCombination.valueOf(combination), enabled);
  }

  public Action enabledWhen(Predicate<View> condition) {
    return new Action(id, menu, text, work, order, icon, keys, condition);
  }
}
