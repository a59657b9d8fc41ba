package dev.inquest.bisect.suspects;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.FileChange;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Location;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the diffs that could bear on a failure, and turns them into suspicions. */
final class SuspicionFinder {
  /** A name in more files than this is followed only where it is defined. */
  private static final int DISTINCTIVE = 12;

  /** So many definitions may be one function that has moved between files. */
  private static final int FEW = 4;

  /** A line this long is taken for the same line even when its function had another name. */
  private static final int UNMISTAKABLE = 25;

  /** How many bytes are read to match words, beyond the versions of the clues' own files. */
  private static final long FURTHER_BYTES = 200L << 20;

  /** Nothing more is read for words once the clues' own files take this many bytes. */
  private static final long ALL_BYTES = 600L << 20;

  /** A line that shares so many pairs of words with the report is surely its source. */
  private static final int SURE_PAIRS = 4;

  private final Map<String, Suspicion> suspicions = new LinkedHashMap<>();
  private final Map<String, List<FileChange>> byPath = new TreeMap<>();
  private final Terms terms;
  private List<CluePlace> places;
  private List<FileSurvey> surveys = List.of();
  private final Diffs diffs;

  /** {@code changes} are those of the whole range, newest first. */
  SuspicionFinder(
      GitRepository repository,
      Locator locator,
      List<CluePlace> reported,
      Terms terms,
      List<FileChange> changes,
      Progress progress) {
    this.terms = terms;
    changes.forEach(c -> byPath.computeIfAbsent(c.path(), _ -> new ArrayList<>()).add(c));
    places = reported;
    survey(repository, progress);
    places =
        Stream.concat(
                reported.stream().map(place -> located(place, locator)), messageSources(locator))
            .toList();
    diffs = Diffs.read(repository, changes, followed(), names(), terms, progress);
    places.forEach(this::follow);
  }

  Collection<Suspicion> suspicions() {
    return suspicions.values();
  }

  /** The changes to each path, newest first. */
  Map<String, List<FileChange>> histories() {
    return byPath;
  }

  List<FileSurvey> surveys() {
    return surveys;
  }

  Diffs diffs() {
    return diffs;
  }

  /** The lines that print the message, unless the report says where it came from. */
  private Stream<CluePlace> messageSources(Locator locator) {
    int most = surveys.stream().mapToInt(s -> s.messagePairs).max().orElse(0);
    List<FileSurvey> best =
        surveys.stream().filter(s -> most > 0 && s.messagePairs == most).toList();
    if (best.size() > FEW
        || best.stream()
            .anyMatch(s -> places.stream().anyMatch(p -> p.line() != null && p.isIn(s.path)))) {
      return Stream.of();
    }
    double weight = Math.min(1, (double) most / SURE_PAIRS) / Math.max(1, best.size());
    return best.stream()
        .map(s -> new Location(s.path, s.messageLine, null))
        .map(line -> locator.place(Clue.printedAt(line, weight)));
  }

  private NameSet names() {
    var names = new HashSet<String>();
    for (CluePlace place : places) {
      names.add(Objects.requireNonNullElse(place.function(), "_"));
      names.add(Objects.requireNonNullElse(place.clue().owner(), "_"));
      names.addAll(place.terms());
    }
    names.remove("_");
    return new NameSet(names);
  }

  private void survey(GitRepository repository, Progress progress) {
    NameSet wanted = names();
    boolean link = places.stream().anyMatch(place -> place.clue().kind() == Clue.Kind.SYMBOL);
    var files = new ArrayList<List<FileChange>>();
    byPath.forEach(
        (path, history) -> {
          if (SourcePaths.isCode(path)
              || (link && SourcePaths.isBuildFile(path))
              || places.stream().anyMatch(place -> place.isIn(path))) {
            files.add(history);
          }
        });
    surveys =
        ChangeReader.forEach(
            repository,
            files,
            progress,
            "Finding the failure's functions",
            (reader, history) -> new FileSurvey(reader, history, wanted, terms));
  }

  private CluePlace located(CluePlace place, Locator locator) {
    return place.path() == null && place.clue().callee() != null
        ? locator.among(place, bodies(place))
        : place;
  }

  private Set<String> followed() {
    var followed = new HashSet<String>();
    for (CluePlace place : places) {
      followed.addAll(relevantFiles(place));
    }
    // Then the files in which a name's or a term's lines have changed, the rarest first.
    var groups = new ArrayList<Set<String>>();
    for (CluePlace place : places) {
      groups.add(paths(survey -> survey.changedNames.contains(place.function())));
    }
    IntStream.range(0, terms.size())
        .forEach(term -> groups.add(paths(survey -> survey.changedTerms.get(term))));
    groups.sort(Comparator.comparingInt(Set::size));
    Map<String, Long> costs =
        surveys.stream()
            .collect(
                Collectors.toMap(
                    it -> it.path,
                    it -> (long) it.size * byPath.getOrDefault(it.path, List.of()).size()));
    ToLongFunction<Set<String>> cost =
        paths -> paths.stream().mapToLong(path -> costs.getOrDefault(path, 0L)).sum();
    long left = Math.min(FURTHER_BYTES, ALL_BYTES - cost.applyAsLong(followed));
    for (Set<String> group : groups) {
      group.removeAll(followed);
      long bytes = cost.applyAsLong(group);
      if (bytes <= left) {
        left -= bytes;
        followed.addAll(group);
      }
    }
    return followed;
  }

  /** The files whose changes can bear on a place: those that hold it, and its few users. */
  private Set<String> relevantFiles(CluePlace place) {
    Set<String> relevantFiles = bodies(place);
    Set<String> users = users(place);
    if (users.size() <= DISTINCTIVE || place.clue().kind() == Clue.Kind.SYMBOL) {
      relevantFiles.addAll(users);
    }
    return relevantFiles;
  }

  private Set<String> users(CluePlace place) {
    return paths(survey -> survey.mentions.contains(place.function()));
  }

  /** The files that hold a place's function, or once did, and not merely a namesake of it. */
  private Set<String> bodies(CluePlace place) {
    String owner = place.clue().owner();
    Predicate<FileSurvey> defines = survey -> survey.defines.contains(place.function());
    Set<String> bodies = paths(defines);
    if (owner != null) {
      Set<String> owned =
          paths(defines.and(s -> s.mentions.contains(owner) || s.path.contains(owner)));
      bodies = owned.isEmpty() && bodies.size() <= FEW ? bodies : owned;
    }
    if (bodies.size() > (place.path() == null ? DISTINCTIVE : FEW)) {
      bodies = paths(defines.and(survey -> place.isIn(survey.path)));
    }
    if (place.path() != null) {
      bodies.add(place.path());
    }
    return bodies;
  }

  private Set<String> paths(Predicate<FileSurvey> test) {
    return surveys.stream()
        .filter(test)
        .map(it -> it.path)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private void follow(CluePlace place) {
    Set<String> users = users(place);
    Clue.Kind kind = place.clue().kind();
    boolean link = kind == Clue.Kind.SYMBOL;
    // A widely used function is well tested, so the fault is likelier in its caller.
    int spread = link || kind == Clue.Kind.PASS ? 1 : Math.max(1, users.size());
    double weight = place.clue().weight() / Math.sqrt(spread);
    String name = place.function();
    Set<String> bodies = bodies(place);
    if (name != null && kind == Clue.Kind.WORD) {
      count(Relation.WORD, name, weight, diffs.mentioning(name));
      return;
    }
    if (name != null) {
      Set<String> relevantFiles = relevantFiles(place);
      List<ChangedLine> inside = within(bodies, diffs.inside(name));
      count(Relation.FUNCTION, name, weight, inside);
      count(Relation.MENTION, name, weight, within(relevantFiles, diffs.mentioning(name)));
      count(
          Relation.CALLER,
          name,
          place.clue().weight(),
          diffs.mentioning(name).stream()
              .filter(line -> !relevantFiles.contains(line.change().path()))
              .toList());
      if (kind != Clue.Kind.MENTIONED) {
        definitions(suspicion(link ? Relation.SYMBOL : Relation.DEFINITION, name, weight), inside);
      }
      if (place.clue().weight() >= 0.5) {
        touches(suspicion(Relation.USER, name, weight), users::contains);
      }
    }
    CluePlace.Line line = place.line();
    if (line != null) {
      place
          .terms()
          .forEach(
              term ->
                  count(
                      Relation.TERM, term, weight / place.terms().size(), diffs.mentioning(term)));
      Relation relation = line.reported() ? Relation.LINE : Relation.CALL;
      authors(suspicion(relation, line.brief(), weight), place, List.of(line.text()));
      authors(suspicion(Relation.NEAR, line.brief(), weight), place, line.near());
    }
    for (String path : files(place, bodies)) {
      touches(
          suspicion(kind == Clue.Kind.PASS ? Relation.PASS : Relation.FILE, path, weight),
          path::equals);
      String folder = SourcePaths.folder(path);
      if (link) {
        // What a link can see is decided by the build files above it.
        touches(
            suspicion(Relation.BUILD, path, weight),
            other ->
                SourcePaths.isBuildFile(other) && folder.startsWith(SourcePaths.folder(other)));
      } else {
        touches(
            suspicion(Relation.FOLDER, folder.isEmpty() ? "." : folder, weight),
            other -> SourcePaths.folder(other).equals(folder));
      }
    }
  }

  /** Where a place is: as reported, or else where its function is defined or its pass is named. */
  private List<String> files(CluePlace place, Set<String> bodies) {
    String name = place.function();
    if (place.path() != null || name == null) {
      return place.path() == null ? List.of() : List.of(place.path());
    }
    String pass = place.clue().kind() == Clue.Kind.PASS ? SourcePaths.squeeze(name) : "";
    Predicate<FileSurvey> named =
        s -> pass.length() > 2 && SourcePaths.squeeze(SourcePaths.stem(s.path)).startsWith(pass);
    return paths(named.or(s -> bodies.contains(s.path))).stream()
        .sorted()
        .limit(pass.isEmpty() ? FEW : DISTINCTIVE)
        .toList();
  }

  private static List<ChangedLine> within(Set<String> paths, List<ChangedLine> lines) {
    return lines.stream().filter(line -> paths.contains(line.change().path())).toList();
  }

  /** A clue that comes twice, as in recursion or a second stack, counts once. */
  private Suspicion suspicion(Relation relation, String subject, double weight) {
    Suspicion suspicion =
        suspicions.computeIfAbsent(relation + subject, _ -> new Suspicion(relation, subject));
    suspicion.weight = Math.max(suspicion.weight, weight);
    suspicion.lines.clear();
    suspicion.older = 0;
    return suspicion;
  }

  private void count(Relation relation, String subject, double weight, List<ChangedLine> lines) {
    Suspicion suspicion = suspicion(relation, subject, weight);
    for (ChangedLine line : lines) {
      int commit = line.change().commit();
      if (diffs.onlyMoved(line)) {
        suspicion.lines.putIfAbsent(commit, 0.1);
      } else {
        suspicion.count(commit, 1);
      }
    }
  }

  private static void definitions(Suspicion suspicion, List<ChangedLine> lines) {
    var balance = new HashMap<Integer, Integer>();
    for (ChangedLine line : lines) {
      if (line.header()) {
        balance.merge(line.change().commit(), line.added() ? 1 : -1, Integer::sum);
      }
    }
    balance.values().removeIf(net -> net == 0);
    balance.keySet().forEach(commit -> suspicion.count(commit, 1));
  }

  /** Like git blame, but by a line's text, so that moving or indenting it takes no blame. */
  private void authors(Suspicion suspicion, CluePlace place, List<String> texts) {
    for (String text : texts) {
      List<Integer> commits =
          diffs.adding(text).stream()
              .filter(line -> !diffs.onlyMoved(line))
              .filter(
                  line ->
                      Objects.equals(line.function(), place.function())
                          || (text.length() >= UNMISTAKABLE && place.isIn(line.change().path())))
              .map(line -> line.change().commit())
              .distinct()
              .toList();
      commits.forEach(commit -> suspicion.count(commit, 1.0 / commits.size()));
      suspicion.older += commits.isEmpty() ? 1 : 0;
    }
  }

  private void touches(Suspicion suspicion, Predicate<String> paths) {
    byPath.forEach(
        (path, history) -> {
          if (paths.test(path)) {
            history.forEach(change -> suspicion.count(change.commit(), diffs.size(change)));
          }
        });
  }
}
