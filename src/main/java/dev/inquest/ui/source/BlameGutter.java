package dev.inquest.ui.source;

import dev.inquest.model.Commit;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Line numbers, after the hash and date of each line's commit. */
record BlameGutter(HighlightedLines listing, Map<Integer, Commit> origins, Consumer<Commit> onClick)
    implements IntFunction<Node> {
  private static final int HASH = 7;
  private static final String BLANK = " ".repeat(HASH + " 2027-01-01".length());

  @Override
  public Node apply(int row) {
    int line = listing.from() + row;
    Commit commit = origins.get(line);
    boolean repeated = commit != null && commit.equals(origins.get(line - 1));
    Label origin =
        Labels.line(
            commit == null || repeated
                ? BLANK
                : commit.hash().substring(0, HASH)
                    + " "
                    + LocalDate.ofInstant(commit.time(), ZoneOffset.UTC),
            "gutter",
            "mono");
    if (commit != null) {
      origin.setCursor(Cursor.HAND);
      Tips.on(
          origin,
          commit.shortHash()
              + " "
              + commit.author()
              + "\n"
              + Printable.clip(commit.subject(), 200)
              + "\nClick to copy the hash");
      origin.setOnMouseClicked(_ -> onClick.accept(commit));
    }
    return new HBox(origin, CodeView.number(line + 1, Integer.toString(listing.to()).length()));
  }
}
