package dev.inquest.bisect.suspects;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.FileChange;
import dev.inquest.history.GitRepository;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.eclipse.jgit.lib.ObjectId;

/** The changed lines of some files, indexed. */
final class Diffs {
  /** Past this many versions of files, those of the busiest files are not read: they say least. */
  private static final int VERSION_LIMIT = 20_000;

  private static final int PIECE = 300;

  private record Key(int commit, String text, boolean added) {}

  private record Blob(int commit, ObjectId id) {}

  private final Map<String, List<ChangedLine>> byFunction = new HashMap<>();
  private final Map<String, List<ChangedLine>> byName = new HashMap<>();
  private final Map<String, List<ChangedLine>> byText = new HashMap<>();
  private final Map<Key, Integer> counts = new HashMap<>();
  private final Map<FileChange, Integer> sizes = new HashMap<>();

  private final List<ChangedLine> lines;

  Diffs(List<ChangedLine> lines) {
    this.lines = lines;
    for (ChangedLine line : lines) {
      if (line.function() != null) {
        index(byFunction, line.function(), line);
      }
      line.names().forEach(name -> index(byName, name, line));
      if (line.added()) {
        index(byText, line.text(), line);
      }
      counts.merge(new Key(line.change().commit(), line.text(), line.added()), 1, Integer::sum);
    }
    for (ChangedLine line : lines) {
      sizes.merge(line.change(), onlyMoved(line) ? 0 : 1, Integer::sum);
    }
  }

  private static void index(Map<String, List<ChangedLine>> index, String key, ChangedLine line) {
    index.computeIfAbsent(key, _ -> new ArrayList<>()).add(line);
  }

  static Diffs read(
      GitRepository repository,
      List<FileChange> changes,
      Set<String> paths,
      NameSet wanted,
      Terms terms,
      Progress progress) {
    var deleted = new HashSet<Blob>();
    var added = new HashSet<Blob>();
    for (FileChange change : changes) {
      if (change.deletes()) {
        deleted.add(new Blob(change.commit(), change.before()));
      } else if (change.adds()) {
        added.add(new Blob(change.commit(), change.after()));
      }
    }
    var histories =
        changes.stream()
            .filter(change -> paths.contains(change.path()))
            // A file that was only renamed has no changed lines.
            .filter(c -> !(c.adds() && deleted.contains(new Blob(c.commit(), c.after()))))
            .filter(c -> !(c.deletes() && added.contains(new Blob(c.commit(), c.before()))))
            .collect(Collectors.groupingBy(FileChange::path, TreeMap::new, Collectors.toList()));
    var chosen = new ArrayList<List<FileChange>>();
    int versions = 0;
    for (var history :
        histories.values().stream().sorted(Comparator.comparingInt(List::size)).toList()) {
      versions += history.size();
      if (versions <= VERSION_LIMIT) {
        // In pieces, so that one busy file does not keep all but one core waiting.
        chosen.addAll(0, history.stream().gather(Gatherers.windowFixed(PIECE)).toList());
      }
    }
    return new Diffs(
        ChangeReader.forEach(
                repository,
                chosen,
                progress,
                "Reading the changes",
                (reader, history) -> lines(reader, history, wanted, terms))
            .stream()
            .flatMap(List::stream)
            .toList());
  }

  private static List<ChangedLine> lines(
      ChangeReader reader, List<FileChange> history, NameSet wanted, Terms terms) {
    var lines = new ArrayList<ChangedLine>();
    ObjectId held = ObjectId.zeroId();
    byte[] before = new byte[0];
    for (FileChange change : history) {
      byte[] after = change.after().equals(held) ? before : reader.content(change.after());
      held = change.before();
      before = reader.content(held);
      if (before != null && after != null) {
        lines.addAll(ChangedLine.between(change, before, after, wanted, terms));
      }
    }
    return lines;
  }

  void addTerms(Topics topics) {
    for (ChangedLine line : lines) {
      if (!line.terms().isEmpty() && !onlyMoved(line)) {
        topics.add(line.change().commit(), line.terms());
      }
    }
  }

  List<ChangedLine> inside(String function) {
    return byFunction.getOrDefault(function, List.of());
  }

  List<ChangedLine> mentioning(String name) {
    return byName.getOrDefault(name, List.of());
  }

  List<ChangedLine> adding(String text) {
    return byText.getOrDefault(text, List.of());
  }

  /** Whether the commit put back, or took from elsewhere, as many lines with this text. */
  boolean onlyMoved(ChangedLine line) {
    int commit = line.change().commit();
    return counts.getOrDefault(new Key(commit, line.text(), !line.added()), 0)
        >= counts.getOrDefault(new Key(commit, line.text(), line.added()), 0);
  }

  /** How many lines really changed; 1 when that is not known. */
  int size(FileChange change) {
    return Math.max(1, sizes.getOrDefault(change, 0));
  }
}
