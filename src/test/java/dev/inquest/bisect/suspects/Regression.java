package dev.inquest.bisect.suspects;

import dev.inquest.history.CommitGraph;
import dev.inquest.history.GitRepository;
import dev.inquest.model.commits.Investigated;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.JsonNode;

/**
 * A regression whose culprit is known, with the scores of its range.
 *
 * @param project what is left out of a fit as a whole
 * @param group what it is reported under
 * @param weight how much it counts in a fit
 * @param culprit an index into the scores
 */
record Regression(String project, String group, double weight, Scores scores, int culprit) {

  /** Reads one line of {@link FitWeights}' input. The scores are kept in {@code cache}. */
  static Regression read(JsonNode line, Path cache) throws IOException {
    String range =
        List.of("good", "bad", "culprit", "report", "input", "flags").stream()
            .map(field -> line.path(field).toString())
            .toList()
            .toString();
    Path file = cache.resolve(DigestUtils.sha1Hex(range));
    if (!Files.exists(file)) {
      Path partial = cache.resolve("partial");
      try (var out =
          new DataOutputStream(
              new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(partial))))) {
        score(line, out);
      }
      Files.move(partial, file);
    }
    try (var in =
        new DataInputStream(
            new BufferedInputStream(new GZIPInputStream(Files.newInputStream(file))))) {
      int culprit = in.readInt();
      var scores = new Scores(in.readInt());
      read(in, scores.commits(), scores.shares());
      read(in, scores.commits(), scores.scales());
      return new Regression(
          line.get("project").asString(),
          line.path("group").asString("all"),
          line.path("weight").asDouble(1),
          scores,
          culprit);
    }
  }

  private static void score(JsonNode line, DataOutputStream out) throws IOException {
    String bad = line.get("bad").asString();
    String report = line.path("report").asString("");
    var symptoms =
        new Symptoms(
            report.isBlank()
                ? List.of()
                : Triage.read(Document.of("report", report), Progress.NONE).failures(),
            report,
            new Investigated(
                "",
                line.path("flags").valueStream().map(JsonNode::asString).toList(),
                line.path("input").asString("")));
    try (var repository = GitRepository.open(Path.of(line.get("repository").asString()))) {
      var graph =
          CommitGraph.between(
              repository,
              line.get("good").asString(),
              bad,
              line.path("firstParent").asBoolean(false)
                  ? CommitGraph.Follow.FIRST_PARENTS
                  : CommitGraph.Follow.ALL_PARENTS);
      int culprit = graph.indexOf(line.get("culprit").asString());
      if (culprit < 0) {
        throw new IOException("The culprit is not in the range that ends at " + bad);
      }
      Scores scores =
          new Scoring(repository, graph, bad, symptoms, List.of(), Progress.NONE).scores;
      out.writeInt(culprit);
      out.writeInt(scores.commits());
      write(out, scores.shares());
      write(out, scores.scales());
    }
  }

  private static void write(DataOutputStream out, Map<String, float[]> columns) throws IOException {
    out.writeInt(columns.size());
    for (var column : columns.entrySet()) {
      out.writeUTF(column.getKey());
      for (float value : column.getValue()) {
        out.writeFloat(value);
      }
    }
  }

  private static void read(DataInputStream in, int commits, Map<String, float[]> columns)
      throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      var column = new float[commits];
      columns.put(in.readUTF(), column);
      for (int i = 0; i < commits; i++) {
        column[i] = in.readFloat();
      }
    }
  }

  /** How many probes a search takes, as if the history were straight. */
  int probes(double[] chances) {
    var below = new double[chances.length + 1];
    for (int i = 0; i < chances.length; i++) {
      below[i + 1] = below[i] + chances[i];
    }
    // The search allows itself three probes more than halving takes.
    long largestSide = Integer.highestOneBit(chances.length) * 4L;
    int probes = 0;
    for (int first = 0, last = chances.length - 1; first < last; probes++, largestSide /= 2) {
      double half = (below[first] + below[last + 1]) / 2;
      int best = (first + last) / 2;
      for (int i = first; i < last; i++) {
        if (Math.max(i - first + 1, last - i) <= largestSide
            && Math.abs(below[i + 1] - half) < Math.abs(below[best + 1] - half)) {
          best = i;
        }
      }
      if (culprit <= best) {
        last = best;
      } else {
        first = best + 1;
      }
    }
    return probes;
  }
}
