package dev.inquest.ui.bisect;

import dev.inquest.model.commits.Standing;
import dev.inquest.ui.controls.Labels;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.SVGPath;
import org.jspecify.annotations.Nullable;

/**
 * The range from its old end to its new: a bar for each commit, or group of them, as tall as it is
 * likely, and a mark for each probe. Commits that are ruled out lie flat.
 */
final class RangeStrip extends Pane {
  private static final double BARS = 30;
  private static final double MARKS = 17;
  private static final double NARROWEST = 3;
  private static final double FLAT = 3;
  private static final Map<String, String> GLYPHS =
      Map.of("good", "✓", "bad", "✗", "skip", "?", "running", "▲");

  private @Nullable Standing standing;
  private List<Mark> marks = List.of();
  private boolean findFix;

  /** {@code verdict} is spelled as in the table of probes. */
  record Mark(String hash, String verdict) {}

  RangeStrip() {
    setId("range-strip");
    getStyleClass().add("range-strip");
    setMinHeight(BARS + MARKS);
    setPrefHeight(BARS + MARKS);
    widthProperty().addListener((_, _, _) -> draw());
  }

  void show(Standing now, List<Mark> probes, boolean fix) {
    if (!now.equals(standing) || !probes.equals(marks)) {
      standing = now;
      marks = probes;
      findFix = fix;
      setAccessibleText("The range: " + now.describe());
      draw();
    }
  }

  private void draw() {
    if (standing == null || getWidth() < 1) {
      return;
    }
    int size = standing.hashes().size();
    int bins = (int) Math.max(1, Math.min(size, getWidth() / NARROWEST));
    double width = getWidth() / bins;
    BitSet left = standing.candidates();
    double[] weights = new double[bins];
    double tallest = 0;
    for (int commit = left.nextSetBit(0); commit >= 0; commit = left.nextSetBit(commit + 1)) {
      int bin = bin(commit, bins, size);
      weights[bin] = Math.max(weights[bin], standing.weights().get(commit));
      tallest = Math.max(tallest, weights[bin]);
    }
    var older = new StringBuilder();
    var open = new StringBuilder();
    var newer = new StringBuilder();
    int last = bin(left.length() - 1, bins, size);
    for (int bin = 0; bin < bins; bin++) {
      double height =
          weights[bin] == 0
              ? FLAT
              : 2 * FLAT + (BARS - 2 * FLAT) * Math.sqrt(weights[bin] / tallest);
      double solid = width > 2 * NARROWEST ? width - 1 : width;
      (weights[bin] > 0 ? open : bin < last ? older : newer)
          .append(
              "M" + bin * width + " " + BARS + "v" + -height + "h" + solid + "v" + height + "z");
    }
    getChildren()
        .setAll(
            shape(older, findFix ? "bad" : "good"),
            shape(newer, findFix ? "good" : "bad"),
            shape(open, "open"));
    for (Mark mark : marks) {
      int commit = standing.hashes().indexOf(mark.hash);
      if (commit >= 0) {
        Label glyph =
            Labels.line(
                GLYPHS.getOrDefault(mark.verdict, ""), "mark", ProbeRow.style(mark.verdict));
        glyph.setManaged(false);
        glyph.resizeRelocate(
            (bin(commit, bins, size) + 0.5) * width - MARKS / 2, BARS, MARKS, MARKS);
        getChildren().add(glyph);
      }
    }
  }

  private static int bin(int commit, int bins, int size) {
    return (int) ((long) commit * bins / size);
  }

  private static SVGPath shape(CharSequence outline, String style) {
    var shape = new SVGPath();
    shape.setContent(outline.toString());
    shape.setManaged(false);
    shape.getStyleClass().add(style);
    return shape;
  }
}
