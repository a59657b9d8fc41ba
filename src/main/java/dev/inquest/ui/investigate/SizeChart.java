package dev.inquest.ui.investigate;

import dev.inquest.model.search.InputSize;
import dev.inquest.ui.controls.Presence;
import java.util.List;
import java.util.Locale;
import javafx.scene.chart.AreaChart;
import javafx.scene.chart.NumberAxis;
import javafx.util.StringConverter;

/** How the input shrinks over time. The scale is logarithmic: the last lines cost the most. */
final class SizeChart extends AreaChart<Number, Number> {
  private static final double TICKS = 4;

  private final Series<Number, Number> series = new Series<>();
  private final NumberAxis seconds;
  private final NumberAxis bytes;
  private List<InputSize> shown = List.of();

  SizeChart() {
    this(new NumberAxis(0, 1, 1), new NumberAxis(0, 1, 1));
  }

  private SizeChart(NumberAxis seconds, NumberAxis bytes) {
    super(seconds, bytes);
    this.seconds = seconds;
    this.bytes = bytes;
    setId("sizes");
    setAnimated(false);
    setLegendVisible(false);
    setCreateSymbols(false);
    setVerticalGridLinesVisible(false);
    setPrefHeight(120);
    setMinSize(0, 120);
    seconds.setMinorTickVisible(false);
    seconds.setTickLabelFormatter(new NumberAxis.DefaultFormatter(seconds, "", " s"));
    bytes.setMinorTickVisible(false);
    bytes.setTickLabelFormatter(new Powers());
    getData().add(series);
    Presence.set(this, false);
  }

  void show(List<InputSize> sizes) {
    if (sizes.equals(shown)) {
      return;
    }
    shown = sizes;
    Presence.set(this, !sizes.isEmpty());
    series
        .getData()
        .setAll(
            sizes.stream()
                .map(size -> new Data<Number, Number>(size.seconds(), power(size)))
                .toList());
    if (!sizes.isEmpty()) {
      double tick = roundUp(sizes.getLast().seconds() / TICKS);
      seconds.setTickUnit(tick);
      seconds.setUpperBound(tick * Math.max(1, Math.ceil(sizes.getLast().seconds() / tick)));
      bytes.setUpperBound(Math.ceil(sizes.stream().mapToDouble(SizeChart::power).max().orElse(1)));
      bytes.setLowerBound(
          Math.ceil(sizes.stream().mapToDouble(SizeChart::power).min().orElse(0)) - 1);
      setAccessibleText(
          "The input has shrunk from " + sizes.getFirst().text() + " to " + sizes.getLast().text());
    }
  }

  /** To 1, 2 or 5 times a power of ten. */
  private static double roundUp(double seconds) {
    double unit = Math.pow(10, Math.floor(Math.log10(Math.max(1, seconds))));
    return unit * (seconds <= unit ? 1 : seconds <= 2 * unit ? 2 : seconds <= 5 * unit ? 5 : 10);
  }

  private static double power(InputSize size) {
    return Math.log10(Math.max(2.0, (double) size.bytes()));
  }

  private static final class Powers extends StringConverter<Number> {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB");

    @Override
    public String toString(Number power) {
      int exponent = Math.clamp(Math.round(power.doubleValue()), 0, 3 * UNITS.size() - 1);
      return String.format(
          Locale.ROOT, "%.0f %s", Math.pow(10, exponent % 3), UNITS.get(exponent / 3));
    }

    @Override
    public Number fromString(String text) {
      throw new UnsupportedOperationException();
    }
  }
}
