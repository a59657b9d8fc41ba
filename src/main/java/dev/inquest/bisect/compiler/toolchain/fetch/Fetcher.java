package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.search.Download;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Gets a compiler from the cache, or else from the first source that has it. */
public final class Fetcher {
  /** A source works, but has no such release. */
  public static final class Missing extends UserError {
    Missing(Release release, String source) {
      super(release.name() + " is not available from " + source);
    }
  }

  private final ToolchainCache cache;
  private final List<CompilerSource> sources;
  private final Map<List<Object>, List<String>> listed = new ConcurrentHashMap<>();

  Fetcher(ToolchainCache cache, List<CompilerSource> sources) {
    this.cache = cache;
    this.sources = sources;
  }

  /** Contacts nobody yet. */
  public static Fetcher of(Folders folders, Settings settings) {
    var cache = ToolchainCache.of(folders, settings);
    var sources = new ArrayList<CompilerSource>();
    if (!settings.fetchCommand().isBlank()) {
      sources.add(new OwnCommand(settings.fetchCommand()));
    }
    Conda.find()
        .ifPresent(
            program -> sources.add(new Conda(program, cache.workFolder("conda"), "conda-forge")));
    Rustup.find()
        .ifPresent(
            program -> sources.add(new Rustup(program, Map.of(), LocalDate.now(ZoneOffset.UTC))));
    return new Fetcher(cache, sources);
  }

  /** What to install so that this compiler can be fetched; empty if it can be. */
  public Optional<String> whyNot(Compiler compiler) {
    return sources.stream().anyMatch(source -> compiler.isRust() || !(source instanceof Rustup))
        ? Optional.empty()
        : Optional.of(
            "To fetch "
                + compiler.program()
                + ", install "
                + (compiler.isRust() ? "rustup, " : "")
                + "micromamba, mamba or conda.");
  }

  public boolean hasNightlies() {
    return sources.stream().anyMatch(source -> source instanceof Rustup);
  }

  /**
   * The last release of each series, oldest first. A later source only fills the gaps of the
   * earlier ones.
   */
  public List<Release> releases(Compiler compiler, Progress progress) {
    whyNot(compiler)
        .ifPresent(
            why -> {
              throw new UserError(why);
            });
    var bySeries = new TreeMap<Integer, String>();
    UserError problem = null;
    for (CompilerSource source : sources) {
      try {
        versions(source, compiler, progress).stream()
            .sorted(Comparator.comparing(Version::parse).reversed())
            .forEach(version -> bySeries.putIfAbsent(compiler.series(version), version));
      } catch (UserError e) {
        problem = e;
      }
    }
    if (bySeries.isEmpty() && problem != null) {
      throw problem;
    }
    return bySeries.values().stream().map(version -> new Release(compiler, version)).toList();
  }

  /**
   * Nothing is downloaded unless {@code consent} takes the offer.
   *
   * @return empty if it refused
   */
  public Optional<Toolchain> fetch(
      Release release, Predicate<Download> consent, Progress progress) {
    Compiler compiler = release.compiler();
    // rustup's smallest profile has all of Rust's tools but clippy.
    String kind =
        compiler.readsIr()
            ? "llvm"
            : compiler.isRust() && compiler != Compiler.CLIPPY ? "rust" : compiler.program();
    String name = kind + "-" + release.version();
    Optional<Toolchain> kept =
        cache.find(name).flatMap(entry -> Toolchains.in(entry.programs(), compiler));
    if (kept.isPresent()) {
      return kept;
    }
    UserError problem = null;
    for (CompilerSource source : sources) {
      try {
        if (source.mayHave(release)
            || versions(source, compiler, progress).contains(release.version())) {
          if (!consent.test(
              new Download(
                  release.name(), source.name(), source.downloadSize(release, progress)))) {
            return Optional.empty();
          }
          var entry =
              cache.install(
                  name,
                  source.name(),
                  folder -> checked(source, release, folder, progress),
                  progress);
          return Optional.of(
              Toolchains.in(entry.programs(), compiler)
                  .orElseThrow(() -> new Missing(release, source.name())));
        }
      } catch (UserError e) {
        problem = problem == null || problem instanceof Missing ? e : problem;
      }
    }
    throw problem != null
        ? problem
        : whyNot(compiler).map(UserError::new).orElseGet(() -> new Missing(release, "any source"));
  }

  private static Path checked(
      CompilerSource source, Release release, Path folder, Progress progress) {
    Path programs = source.install(release, folder, progress);
    if (Toolchains.in(programs, release.compiler()).isEmpty()) {
      throw new Missing(
          release,
          source.name() + ", which gave no " + release.compiler().program() + " that runs here");
    }
    return programs;
  }

  private List<String> versions(CompilerSource source, Compiler compiler, Progress progress) {
    return listed.computeIfAbsent(
        List.of(source, compiler), _ -> source.versions(compiler, progress));
  }
}
