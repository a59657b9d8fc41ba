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
 * Chooses the file for a module whose build id the report does not give. A file that the user
 * supplied is used unless the frames contradict it; any other only if they strongly support it.
 */
final class UncheckedChoice {
  private static final List<String> LIBRARY_FOLDERS =
      List.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib");

  private record Fit(SymbolFile file, Agreement agreement, boolean namedByUser) {}

  private static final Comparator<Fit> BEST_FIRST =
      Comparator.comparingInt((Fit fit) -> fit.agreement.score())
          .thenComparing(Fit::namedByUser)
          .reversed();

  private final SymbolLocations locations;
  private final ModuleFrames frames;
  private final SearchLog log;
  private final List<Identity> rejectedBuilds = new ArrayList<>();
  private List<Fit> atReportedPath = List.of();

  UncheckedChoice(SymbolLocations locations, ModuleFrames frames, SearchLog log) {
    this.locations = locations;
    this.frames = frames;
    this.log = log;
  }

  Optional<SymbolFile> choose() {
    List<Path> named = locations.named(ModuleSearch.usualNames(frames.module().name()));
    List<Fit> fits = fits(named, log);
    if (fits.isEmpty()) {
      // A file that was renamed, as clang-19 often is to clang.
      fits =
          strong(
              fits(
                  locations.files.stream().filter(file -> !named.contains(file)).toList(),
                  new SearchLog()));
    }
    if (fits.isEmpty() && frames.lacksNames()) {
      atReportedPath = fits(PathHints.localFile(frames.module().path()).stream().toList(), log);
      fits = strong(atReportedPath);
    }
    if (fits.isEmpty()) {
      locations.folders.forEach(folder -> log.add("Looked in " + folder));
      log.add("The report gives no build id, so symbol stores and servers cannot be asked");
      return Optional.empty();
    }
    Fit best = fits.getFirst();
    for (Fit other : fits) {
      if (isRival(best, other)) {
        log.rejected(
            best.file.path,
            "the report equally fits another build, "
                + other.file.path
                + "; add the right one by itself");
        return Optional.empty();
      }
    }
    log.add("Unchecked, as the report gives no build id: " + best.agreement.describe());
    return Optional.of(best.file);
  }

  /** True if another build fits equally well. Among files added one by one, the last added wins. */
  private static boolean isRival(Fit best, Fit other) {
    return BEST_FIRST.compare(best, other) == 0
        && (!best.namedByUser || best.file.path.equals(other.file.path))
        && BuildMatch.isKnown(best.file.identity)
        && BuildMatch.isKnown(other.file.identity)
        && !BuildMatch.same(best.file.identity, other.file.identity);
  }

  /**
   * A file to offer but not use: a weak match at the report's path, or an installed file that fits
   * a module which the report names without a path.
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

  private List<Fit> fits(List<Path> paths, SearchLog searchLog) {
    var fits = new ArrayList<Fit>();
    // Executables go first: rejecting one also rejects its debug files, which are harder to test.
    List<SymbolFile> files =
        paths.stream()
            .flatMap(path -> open(path, searchLog))
            .sorted(
                Comparator.comparing(SymbolFile::hasCode)
                    .thenComparing(SymbolFile::hasLines)
                    .reversed())
            .toList();
    for (SymbolFile file : files) {
      try {
        var agreement = new Agreement(frames, file);
        String mismatch = agreement.mismatch();
        if (rejectedBuilds.stream()
            .anyMatch(identity -> BuildMatch.same(identity, file.identity))) {
          searchLog.rejected(file.path, "it belongs to a build that was rejected");
        } else if (mismatch != null) {
          rejectedBuilds.add(file.identity);
          searchLog.rejected(file.path, "it is another build: " + mismatch);
        } else {
          fits.add(new Fit(file, agreement, locations.files.contains(file.path)));
        }
      } catch (UserError e) {
        searchLog.rejected(file.path, String.valueOf(e.getMessage()));
      }
    }
    fits.sort(BEST_FIRST);
    return fits;
  }

  private Stream<SymbolFile> open(Path path, SearchLog searchLog) {
    try {
      return Files.isDirectory(path) ? Stream.of() : locations.open(path).stream();
    } catch (UserError e) {
      searchLog.rejected(path, String.valueOf(e.getMessage()));
      return Stream.of();
    }
  }
}
