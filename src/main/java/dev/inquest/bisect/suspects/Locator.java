package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.history.GitRepository;
import dev.inquest.model.Location;
import dev.inquest.model.PathIndex;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Looks clues up in the commit that fails. */
final class Locator {
  private static final int FILE_LIMIT = 10;

  private final GitRepository repository;
  private final String commit;
  private final PathIndex files;
  private final Map<String, FailingFile> sources = new HashMap<>();

  Locator(GitRepository repository, String commit) {
    this.repository = repository;
    this.commit = commit;
    files = new PathIndex(repository.files(commit));
  }

  List<CluePlace> places(Symptoms symptoms) {
    return Clue.of(symptoms, location -> !paths(location).isEmpty()).stream()
        .map(this::place)
        .toList();
  }

  CluePlace place(Clue clue) {
    var nowhere = new CluePlace(clue, clue.name(), null, null);
    Location location = clue.location();
    if (location == null) {
      return nowhere;
    }
    List<String> paths = paths(location);
    boolean certain = paths.size() == 1 && files.find(location.file()).whole();
    // Of files that match equally well, the one that has the function there is meant.
    return paths.stream()
        .limit(FILE_LIMIT)
        .map(path -> source(path).place(clue, certain))
        .max(Comparator.comparingInt(Locator::fit))
        .orElse(nowhere);
  }

  private static int fit(CluePlace place) {
    return place.line() == null ? 0 : place.line().reported() ? 2 : 1;
  }

  /**
   * A frame that names no file is in the one, of some that define it, that calls the next frame.
   */
  CluePlace among(CluePlace place, Collection<String> paths) {
    List<CluePlace> found =
        paths.stream()
            .map(path -> source(path).place(place.clue(), false))
            .filter(other -> other.line() != null)
            .toList();
    return found.size() == 1 ? found.getFirst() : place;
  }

  /**
   * A dependency's {@code src/lib.rs} ends like many files of the repository, and is none of them.
   */
  private List<String> paths(Location location) {
    PathIndex.Match match = files.find(location.file());
    return match.whole() || match.paths().size() == 1 ? match.paths() : List.of();
  }

  private FailingFile source(String path) {
    return sources.computeIfAbsent(
        path,
        _ ->
            new FailingFile(
                path,
                repository.read(commit, path).map(b -> new String(b, ISO_8859_1)).orElse("")));
  }
}
