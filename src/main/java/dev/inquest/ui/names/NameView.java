package dev.inquest.ui.names;

import dev.inquest.demangle.Demangler;
import dev.inquest.demangle.Name;
import dev.inquest.demangle.spelling.NameLayout;
import dev.inquest.demangle.spelling.Spelling;
import dev.inquest.demangle.spelling.Suffix;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import java.util.List;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One name: its short form, its layout, what its suffixes mean, and each form to copy. */
final class NameView extends BorderPane {
  private static final int LONGEST_TITLE = 300;
  private static final int MOST_SUFFIXES = 4;

  private final Shell shell;
  private final Tasks.Latest loading;
  private final FoldingText text;

  private record Forms(
      @Nullable Name name,
      String full,
      String brief,
      String canonical,
      List<Suffix> suffixes,
      NameLayout layout,
      Predicate<NameLayout.Fold> overview) {
    static Forms of(String symbol) {
      String full = Demangler.full(symbol);
      var layout = new NameLayout(Spelling.of(full));
      return new Forms(
          Demangler.demangle(symbol).orElse(null),
          full,
          Demangler.shortForm(full),
          Demangler.canonical(full),
          Demangler.suffixes(full),
          layout,
          layout.overview());
    }
  }

  NameView(Shell shell) {
    this.shell = shell;
    loading = shell.tasks().latest();
    text = new FoldingText(shell.tasks().latest());
    setCenter(text.node());
  }

  /** The name may be mangled or not. */
  void show(String symbol) {
    loading.run(_ -> Forms.of(symbol), this::show);
  }

  private void show(Forms forms) {
    Button fold = Buttons.icon("Fold all", Feather.MINIMIZE_2, () -> text.foldAll(true));
    Button unfold = Buttons.icon("Unfold all", Feather.MAXIMIZE_2, () -> text.foldAll(false));
    fold.setId("fold-all");
    unfold.setId("unfold-all");
    fold.disableProperty().bind(text.foldable().not());
    unfold.disableProperty().bind(text.foldable().not());
    HBox bar =
        Bars.top(
            Bars.grow(Labels.line(Printable.clip(forms.brief(), LONGEST_TITLE), "mono", "strong")));
    if (forms.name() != null) {
      bar.getChildren().add(Labels.chip(forms.name().scheme().title()));
    }
    bar.getChildren().addAll(fold, unfold, copyMenu(forms));
    setTop(bar);
    setBottom(forms.suffixes().isEmpty() ? null : explain(forms.suffixes()));
    text.show(forms.layout(), forms.overview());
  }

  private MenuButton copyMenu(Forms forms) {
    var menu = new MenuButton("Copy");
    menu.setId("copy-name");
    menu.getStyleClass().add("flat");
    menu.setMinWidth(USE_PREF_SIZE);
    menu.getItems().addAll(copy("Short", forms.brief()), copy("Full", forms.full()));
    if (forms.name() != null) {
      menu.getItems().add(copy("Mangled", forms.name().mangled()));
    }
    menu.getItems().add(copy("Canonical", forms.canonical()));
    return menu;
  }

  private MenuItem copy(String form, String spelling) {
    return Copying.item(
        form + ": " + Printable.clip(spelling, 50), () -> shell.copy(spelling, "the name"));
  }

  private static Node explain(List<Suffix> suffixes) {
    var notes = new VBox();
    notes.setId("suffixes");
    notes.getStyleClass().add("padded");
    for (Suffix suffix : suffixes.subList(0, Math.min(suffixes.size(), MOST_SUFFIXES))) {
      notes
          .getChildren()
          .add(
              Bars.row(
                  Labels.chip(Printable.clip(suffix.text(), 28), "accent", "mono"),
                  Labels.wrapped(suffix.explanation(), "muted")));
    }
    return notes;
  }
}
