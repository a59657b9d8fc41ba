package dev.inquest.symbols;

import dev.inquest.binary.Identity;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.UserError;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses the file for a module whose identity the report does not give. One that the user pointed
 * to is used unless the report speaks against it; any other only if the report speaks for it.
 */
final class UncheckedChoice {
  private static final List<String> LIBRARY_FOLDERS =
      List.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib");

  private record Fit(SymbolFile file, Agreement agreement, boolean handPicked) {}

  private static final Comparator<Fit> BEST_FIRST =
      Comparator.comparingInt((Fit fit) -> fit.agreement.score())
          .thenComparing(Fit::handPicked)
          .reversed();

  private final SymbolLocations places;
  private final ModuleFrames frames;
  private final SearchLog trail;
  private final List<Identity> refuted = new ArrayList<>();
  private List<Fit> atReportedPath = List.of();

  UncheckedChoice(SymbolLocations places, ModuleFrames frames, SearchLog trail) {
    this.places = places;
    this.frames = frames;
    this.trail = trail;
  }

  Optional<SymbolFile> choose() {
    List<Path> named = places.named(ModuleSearch.usualNames(frames.module().name()));
    List<Fit> fits = fits(named, trail);
    if (fits.isEmpty()) {
      // A file that was renamed, as clang-19 often is to clang.
      fits =
          strong(
              fits(
                  places.files.stream().filter(file -> !named.contains(file)).toList(),
                  new SearchLog()));
    }
    if (fits.isEmpty() && frames.lacksNames()) {
      atReportedPath = fits(PathHints.localFile(frames.module().path()).stream().toList(), trail);
      fits = strong(atReportedPath);
    }
    if (fits.isEmpty()) {
      places.folders.forEach(folder -> trail.add("Looked in " + folder));
      trail.add("The report gives no build id, so symbol stores and servers cannot be asked");
      return Optional.empty();
    }
    Fit best = fits.getFirst();
    for (Fit other : fits) {
      if (isRival(best, other)) {
        trail.turnedDown(
            best.file.path,
            "the report cannot tell it from another build, "
                + other.file.path
                + "; add the right one by itself");
        return Optional.empty();
      }
    }
    trail.add("Unchecked, as the report gives no build id: " + best.agreement.describe());
    return Optional.of(best.file);
  }

  /** Of files that were added one by one, the last added comes first, and wins. */
  private static boolean isRival(Fit best, Fit other) {
    return BEST_FIRST.compare(best, other) == 0
        && (!best.handPicked || best.file.path.equals(other.file.path))
        && BuildMatch.isKnown(best.file.identity)
        && BuildMatch.isKnown(other.file.identity)
        && !BuildMatch.same(best.file.identity, other.file.identity);
  }

  /**
   * A file that the user may choose to trust: one at the report's path that too little speaks for,
   * or an installed one that fits a module of which the report gives only the name.
   */
  Optional<Path> offer() {
    if (!atReportedPath.isEmpty()) {
      return Optional.of(atReportedPath.getFirst().file.path);
    }
    String name = frames.module().name();
    if (!frames.lacksNames() || frames.all().isEmpty() || !name.equals(frames.module().path())) {
      return Optional.empty();
    }
    var folders = new ArrayList<>(LIBRARY_FOLDERS);
    folders.addAll(List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)));
    PathHints.localFile(frames.program())
        .ifPresent(
            program ->
                folders.addAll(
                    0, List.of(program.getParent() + "", program.getParent() + "/../lib")));
    List<Path> paths =
        folders.stream()
            .flatMap(folder -> PathHints.localFile(folder + "/" + name).stream())
            .distinct()
            .toList();
    return strong(fits(paths, new SearchLog())).stream().findFirst().map(fit -> fit.file.path);
  }

  private static List<Fit> strong(List<Fit> fits) {
    return fits.stream().filter(fit -> fit.agreement.isStrong()).toList();
  }

  private List<Fit> fits(List<Path> paths, SearchLog account) {
    var fits = new ArrayList<Fit>();
    // Executables go first: what refutes one refutes its debug files, which are harder to test.
    List<SymbolFile> files =
        paths.stream()
            .flatMap(path -> open(path, account))
            .sorted(
                Comparator.comparing(SymbolFile::hasCode)
                    .thenComparing(SymbolFile::hasLines)
                    .reversed())
            .toList();
    for (SymbolFile file : files) {
      try {
        var agreement = new Agreement(frames, file);
        String objection = agreement.objection();
        if (refuted.stream().anyMatch(identity -> BuildMatch.same(identity, file.identity))) {
          account.turnedDown(file.path, "it is of a build that was turned down");
        } else if (objection != null) {
          refuted.add(file.identity);
          account.turnedDown(file.path, "it is another build: " + objection);
        } else {
          fits.add(new Fit(file, agreement, places.files.contains(file.path)));
        }
      } catch (UserError e) {
        account.turnedDown(file.path, String.valueOf(e.getMessage()));
      }
    }
    fits.sort(BEST_FIRST);
    return fits;
  }

  private Stream<SymbolFile> open(Path path, SearchLog account) {
    try {
      return Files.isDirectory(path) ? Stream.of() : places.open(path).stream();
    } catch (UserError e) {
      account.turnedDown(path, String.valueOf(e.getMessage()));
      return Stream.of();
    }
  }
}
