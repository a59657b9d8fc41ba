package dev.inquest.bisect.suspects;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.FileChange;
import dev.inquest.history.GitRepository;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads the diffs that could bear on a failure, and turns them into suspicions. */
final class SuspicionFinder {
  /** A name in more files than this is followed only where it is defined. */
  private static final int DISTINCTIVE = 12;

  /** So many definitions may be one function that has moved between files. */
  private static final int FEW = 4;

  /** A line this long is taken for the same line even when its function had another name. */
  private static final int UNMISTAKABLE = 25;

  private final Map<String, Suspicion> suspicions = new LinkedHashMap<>();
  private final Map<String, List<FileChange>> byPath = new TreeMap<>();
  private List<CluePlace> places;
  private List<FileSurvey> surveys = List.of();
  private Diffs diffs = new Diffs(List.of());

  private SuspicionFinder(List<CluePlace> places, List<FileChange> changes) {
    this.places = places;
    changes.forEach(c -> byPath.computeIfAbsent(c.path(), _ -> new ArrayList<>()).add(c));
  }

  /** {@code changes} are those of the whole range, newest first. */
  static Collection<Suspicion> gather(
      GitRepository repository,
      Locator locator,
      List<CluePlace> places,
      List<FileChange> changes,
      Progress progress) {
    var finder = new SuspicionFinder(places, changes);
    finder.survey(repository, progress);
    finder.places = places.stream().map(place -> finder.located(place, locator)).toList();
    finder.diffs = Diffs.read(repository, changes, finder.followed(), finder.names(), progress);
    finder.places.forEach(finder::follow);
    return finder.suspicions.values();
  }

  private NameSet names() {
    var names = new HashSet<String>();
    for (CluePlace place : places) {
      names.add(Objects.requireNonNullElse(place.function(), "_"));
      names.add(Objects.requireNonNullElse(place.clue().owner(), "_"));
      names.addAll(place.callees());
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
            (reader, history) -> FileSurvey.of(reader, history, wanted));
  }

  private CluePlace located(CluePlace place, Locator locator) {
    return place.path() == null && place.clue().callee() != null
        ? locator.among(place, bodies(place))
        : place;
  }

  private Set<String> followed() {
    var followed = new HashSet<String>();
    for (CluePlace place : places) {
      followed.addAll(homes(place));
      place.callees().forEach(callee -> followed.addAll(definers(callee)));
    }
    return followed;
  }

  /** The files whose changes can bear on a place: those that hold it, and its few users. */
  private Set<String> homes(CluePlace place) {
    Set<String> homes = bodies(place);
    Set<String> users = users(place);
    if (users.size() <= DISTINCTIVE || place.clue().kind() == Clue.Kind.SYMBOL) {
      homes.addAll(users);
    }
    return homes;
  }

  private Set<String> users(CluePlace place) {
    return paths(survey -> survey.mentions().contains(place.function()));
  }

  /** The files that hold a place's function, or once did, and not merely a namesake of it. */
  private Set<String> bodies(CluePlace place) {
    String owner = place.clue().owner();
    Predicate<FileSurvey> defines = survey -> survey.defines().contains(place.function());
    Set<String> bodies = paths(defines);
    if (owner != null) {
      Set<String> owned =
          paths(defines.and(s -> s.mentions().contains(owner) || s.path().contains(owner)));
      bodies = owned.isEmpty() && bodies.size() <= FEW ? bodies : owned;
    }
    if (bodies.size() > (place.path() == null ? DISTINCTIVE : FEW)) {
      bodies = paths(defines.and(survey -> place.isIn(survey.path())));
    }
    if (place.path() != null) {
      bodies.add(place.path());
    }
    return bodies;
  }

  private Set<String> definers(String name) {
    Set<String> paths = paths(survey -> survey.defines().contains(name));
    return paths.size() <= DISTINCTIVE ? paths : Set.of();
  }

  private Set<String> paths(Predicate<FileSurvey> test) {
    return surveys.stream()
        .filter(test)
        .map(FileSurvey::path)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private void follow(CluePlace place) {
    Set<String> users = users(place);
    Clue.Kind kind = place.clue().kind();
    boolean link = kind == Clue.Kind.SYMBOL;
    // What much of the program uses is well tried: the fault is likelier to be in its caller.
    int spread = link || kind == Clue.Kind.PASS ? 1 : Math.max(1, users.size());
    double weight = place.clue().weight() / Math.sqrt(spread);
    String name = place.function();
    Set<String> bodies = bodies(place);
    if (name != null && kind == Clue.Kind.WORD) {
      count(Relation.WORD, name, weight, diffs.mentioning(name));
      return;
    }
    if (name != null) {
      List<ChangedLine> inside = within(bodies, diffs.inside(name));
      count(Relation.FUNCTION, name, weight, inside);
      count(Relation.MENTION, name, weight, within(homes(place), diffs.mentioning(name)));
      if (kind != Clue.Kind.ASIDE) {
        definitions(suspicion(link ? Relation.SYMBOL : Relation.DEFINITION, name, weight), inside);
      }
      if (place.clue().weight() >= 0.5) {
        touches(suspicion(Relation.USER, name, weight), users::contains);
      }
      for (String callee : place.callees()) {
        if (places.stream().noneMatch(other -> callee.equals(other.function()))) {
          count(Relation.CALLEE, callee, weight, within(definers(callee), diffs.inside(callee)));
        }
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
        s -> pass.length() > 2 && SourcePaths.squeeze(SourcePaths.stem(s.path())).startsWith(pass);
    return paths(named.or(s -> bodies.contains(s.path()))).stream()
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
