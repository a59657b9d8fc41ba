package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Location;
import dev.inquest.model.PathIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A clue, looked up in the commit that fails.
 *
 * @param path null when the clue names no file of the repository
 * @param line the text of the clue's line, without white space; empty when that is not known
 * @param near the same for the lines around it, within its function
 * @param callees the functions that the line calls
 * @param terms the longer names on the line
 */
record Place(
    Clue clue,
    @Nullable String function,
    @Nullable String path,
    String line,
    List<String> near,
    List<String> callees,
    List<String> terms) {

  private static final int REACH = 10;
  private static final Pattern CALL = Pattern.compile("\\b([A-Za-z_]\\w{5,}+) ?\\(");

  private record Source(List<String> lines, List<@Nullable String> functions) {}

  static List<Place> of(
      List<Failure> failures, String report, GitRepository repository, String commit) {
    var files = new PathIndex(repository.files(commit));
    List<Clue> clues = Clue.of(failures, report, location -> !paths(files, location).isEmpty());
    var sources = new HashMap<String, Source>();
    var places = new ArrayList<Place>();
    for (Clue clue : clues) {
      Location location = clue.location();
      List<String> paths = location == null ? List.of() : paths(files, location);
      if (paths.isEmpty()) {
        places.add(new Place(clue, clue.name(), null, "", List.of(), List.of(), List.of()));
        continue;
      }
      // Of files that match equally well, the one that has the function there is meant.
      paths.stream()
          .limit(REACH)
          .map(
              path ->
                  at(
                      clue,
                      path,
                      sources.computeIfAbsent(path, _ -> read(repository, commit, path))))
          .max(Comparator.comparingInt(place -> place.near.size()))
          .ifPresent(places::add);
    }
    return places;
  }

  /**
   * A dependency's {@code src/lib.rs} ends like many files of the repository, and is none of them.
   */
  private static List<String> paths(PathIndex files, Location location) {
    PathIndex.Match match = files.find(location.file());
    return match.whole() || match.paths().size() == 1 ? match.paths() : List.of();
  }

  private static Source read(GitRepository repository, String commit, String path) {
    List<String> lines =
        repository
            .read(commit, path)
            .map(bytes -> new String(bytes, ISO_8859_1))
            .orElse("")
            .lines()
            .toList();
    var scope = new Scope();
    var functions = new ArrayList<@Nullable String>();
    lines.forEach(line -> functions.add(scope.advance(line)));
    return new Source(lines, functions);
  }

  private static Place at(Clue clue, String path, Source source) {
    Integer number = clue.location() == null ? null : clue.location().line();
    int index = number == null ? -1 : number - 1;
    String found = index >= 0 && index < source.lines.size() ? source.functions.get(index) : null;
    String function = clue.name() == null ? found : clue.name();
    // A line in another function shows that the report is of another version of the file.
    if (function == null || !function.equals(found)) {
      return new Place(clue, function, path, "", List.of(), List.of(), List.of());
    }
    var near = new ArrayList<String>();
    for (int i = Math.max(0, index - REACH); i <= index + REACH && i < source.lines.size(); i++) {
      String text = source.lines.get(i).strip();
      if (function.equals(source.functions.get(i)) && text.length() > 3 && !Scope.isComment(text)) {
        near.add(ChangedLine.squeeze(text));
      }
    }
    String line = source.lines.get(index);
    List<String> callees =
        CALL.matcher(line).results().map(call -> call.group(1)).distinct().toList();
    return new Place(
        clue, function, path, ChangedLine.squeeze(line), near, callees, Clue.compounds(line));
  }

  /** Whether a file is this one, perhaps before it moved to another folder. */
  boolean isIn(String file) {
    return path != null && ForeignPaths.fileName(path).equals(ForeignPaths.fileName(file));
  }

  /** {@code Verifier.cpp:6411}. */
  String brief() {
    return clue.location() == null ? "" : clue.location().brief();
  }
}
