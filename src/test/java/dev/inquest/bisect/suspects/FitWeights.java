package dev.inquest.bisect.suspects;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Fits {@code weights.txt} to known regressions, and checks the fit by leaving out one project at a
 * time. See docs/performance.md for its input.
 *
 * <p>It makes the true culprits as likely as it can, since a search takes about -log2(chance)
 * probes. Age is left out of the fit, so that no other weight comes to rely on it.
 */
public final class FitWeights {
  private static final int STEPS = 120;
  private static final double FIRST_STEP = 0.25;

  /** How strongly the logarithm of a factor is drawn to its guess, in units of one regression. */
  private static final double SHARE_PULL = 0.5;

  private static final double SCALE_PULL = 2;

  /** One factor, by its logarithm, as Adam's method of gradient descent moves it. */
  private static final class Factor {
    final double guess;
    final double pull;
    double value;
    double slope;
    double meanSlope;
    double meanSquare;

    Factor(double guess, double pull) {
      this.guess = Math.log(guess);
      this.pull = pull;
      this.value = this.guess;
    }

    void descend(int step) {
      slope += pull * (value - guess);
      meanSlope = 0.8 * meanSlope + 0.2 * slope;
      meanSquare = 0.95 * meanSquare + 0.05 * slope * slope;
      double size = FIRST_STEP * (1 - (double) step / STEPS);
      value -= size * meanSlope / (Math.sqrt(meanSquare) + 1e-9);
      slope = 0;
    }
  }

  private final Map<String, Factor> shares = new TreeMap<>();
  private final Map<String, Factor> scales = new TreeMap<>();

  private FitWeights() {
    Stream.of(Relation.values())
        .forEach(it -> shares.put(it.name(), new Factor(it.guess, SHARE_PULL)));
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      System.err.println("Usage: FitWeights REGRESSIONS.jsonl CACHE_FOLDER WEIGHTS.txt");
      System.exit(2);
    }
    Path cache = Files.createDirectories(Path.of(args[1]));
    var all = new ArrayList<Regression>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      all.add(Regression.read(JsonMapper.shared().readTree(line), cache));
    }
    Weights weights = fit(all);
    Files.writeString(Path.of(args[2]), text(weights));
    var fitted = new TreeMap<String, Tally>();
    all.forEach(it -> fitted.computeIfAbsent(it.group(), _ -> new Tally()).add(it, weights));
    print("Fitted on all", fitted);

    var leftOut = new TreeMap<String, Tally>();
    for (String project : all.stream().map(Regression::project).distinct().toList()) {
      Weights others = fit(all.stream().filter(it -> !it.project().equals(project)).toList());
      all.stream()
          .filter(it -> it.project().equals(project))
          .forEach(it -> leftOut.computeIfAbsent(it.group(), _ -> new Tally()).add(it, others));
    }
    print("Each project left out of its fit", leftOut);
  }

  static Weights fit(List<Regression> regressions) {
    var fit = new FitWeights();
    for (int step = 0; step < STEPS; step++) {
      Weights weights = fit.weights();
      regressions.forEach(regression -> fit.addSlopes(regression, weights));
      for (Map<String, Factor> factors : List.of(fit.shares, fit.scales)) {
        for (Factor factor : factors.values()) {
          factor.descend(step);
        }
      }
    }
    return fit.weights();
  }

  /** The derivative of -log(the culprit's chance) by the logarithm of each factor. */
  private void addSlopes(Regression regression, Weights weights) {
    Scores scores = regression.scores();
    int culprit = regression.culprit();
    double[] excess = weights.odds(scores, false);
    double aboveFloor = (1 - Weights.FLOOR) * excess[culprit];
    double weight =
        regression.weight() * aboveFloor / (aboveFloor + Weights.FLOOR / scores.commits());
    excess[culprit] -= 1;
    scores
        .scales()
        .forEach(
            (name, column) ->
                scales.computeIfAbsent(name, _ -> new Factor(1, SCALE_PULL)).slope +=
                    weight * dot(excess, column));
    double[] explained = weights.explained(scores);
    Arrays.setAll(excess, i -> excess[i] / explained[i]);
    shares.forEach(
        (name, factor) -> {
          float[] column = scores.shares().get(name);
          factor.slope +=
              column == null ? 0 : weight * Math.exp(factor.value) * dot(excess, column);
        });
  }

  private static double dot(double[] one, float[] other) {
    double sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }

  private Weights weights() {
    var weights = new Weights(new HashMap<>(), new HashMap<>());
    shares.forEach((name, factor) -> weights.shares().put(name, Math.exp(factor.value)));
    scales.forEach((name, factor) -> weights.scales().put(name, Math.exp(factor.value)));
    return weights;
  }

  private static String text(Weights weights) {
    var text = new StringBuilder("# Written by FitWeights. Weights.java has the formula.\n");
    new TreeMap<>(weights.shares())
        .forEach(
            (name, value) ->
                text.append(String.format(Locale.ROOT, "share %-20s %.2f\n", name, value)));
    new TreeMap<>(weights.scales())
        .forEach(
            (name, value) ->
                text.append(String.format(Locale.ROOT, "scale %-20s %.2f\n", name, value)));
    return text.toString();
  }

  /** Probes, summed over some regressions. */
  private static final class Tally {
    int regressions;
    double halving;
    double withAge;
    double withoutAge;

    void add(Regression regression, Weights weights) {
      var even = new double[regression.scores().commits()];
      Arrays.fill(even, 1);
      regressions++;
      halving += regression.probes(even);
      withAge += regression.probes(weights.chances(regression.scores(), true));
      withoutAge += regression.probes(weights.chances(regression.scores(), false));
    }
  }

  private static void print(String title, Map<String, Tally> groups) {
    System.out.println(
        "\n" + title + "\n| Group | Ranges | Probes, against halving | Without age |");
    groups.forEach(
        (group, tally) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.3f | %.3f |%n",
                group,
                tally.regressions,
                tally.withAge / tally.halving,
                tally.withoutAge / tally.halving));
  }
}
