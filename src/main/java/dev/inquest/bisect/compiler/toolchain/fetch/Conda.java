package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.history.FileTrees;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import dev.inquest.platform.Json;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** conda-forge's builds, through micromamba, mamba or conda. None has assertions. */
final class Conda implements CompilerSource {
  /**
   * Left out of rust: this C toolchain is half of the download, and the system's linker works too.
   */
  private static final Pattern FOR_LINKING =
      Pattern.compile(
          "(?:gcc|binutils|ld)_impl_.*|sysroot_.*|kernel-headers_.*|.*-devel_.*|libsanitizer");

  private record Build(String name, String version, String build, long size) {}

  private final Path program;
  private final Path workFolder;
  private final String channel;
  private final Map<String, List<String>> searched = new ConcurrentHashMap<>();
  private final Map<Release, List<Build>> solved = new ConcurrentHashMap<>();

  /** {@code workFolder} takes the place of the user's home, package cache and root prefix. */
  Conda(Path program, Path workFolder, String channel) {
    this.channel = channel;
    this.program = program;
    this.workFolder = workFolder;
  }

  static Optional<Path> find() {
    // Where they are shell functions, these variables hold the program's path.
    return Stream.of(
            "micromamba", "mamba", "conda", System.getenv("MAMBA_EXE"), System.getenv("CONDA_EXE"))
        .filter(Objects::nonNull)
        .flatMap(name -> Processes.find(name).stream())
        .findFirst();
  }

  @Override
  public String name() {
    return "conda-forge";
  }

  /** The packages that bring a compiler, the better first. */
  static List<String> packages(Compiler compiler, Host host, String processor) {
    return switch (compiler) {
      case CLANG -> List.of("clangxx", "clang");
      case OPT, LLC -> List.of("llvm-tools");
      case LLD -> List.of("lld");
      case GCC ->
          host == Host.LINUX
              ? List.of("gxx_impl_linux-" + processor.replace("x86_64", "64"))
              : List.of();
      case RUSTC, RUSTDOC, CLIPPY, CARGO -> List.of("rust");
    };
  }

  @Override
  public List<String> versions(Compiler compiler, Progress progress) {
    return packages(compiler, Host.CURRENT, Host.processor()).stream()
        .flatMap(name -> search(name, progress).stream())
        .distinct()
        .toList();
  }

  private List<String> search(String name, Progress progress) {
    return searched.computeIfAbsent(
        name, _ -> versionsIn(ask(progress, List.of("search", name)), name));
  }

  /** mamba lists under result.pkgs, and conda under the package's name. */
  static List<String> versionsIn(JsonNode answer, String name) {
    JsonNode list = answer.has(name) ? answer.path(name) : answer.path("result").path("pkgs");
    return list.valueStream()
        .map(one -> one.path("version").asString(""))
        .filter(version -> version.matches("\\d++(?:\\.\\d++)++"))
        .distinct()
        .toList();
  }

  @Override
  public long downloadSize(Release release, Progress progress) {
    return solve(release, progress).stream().mapToLong(Build::size).sum();
  }

  private List<Build> solve(Release release, Progress progress) {
    return solved.computeIfAbsent(release, _ -> plan(release, progress));
  }

  private List<Build> plan(Release release, Progress progress) {
    String version = release.version();
    String main =
        packages(release.compiler(), Host.CURRENT, Host.processor()).stream()
            .filter(name -> search(name, progress).contains(version))
            .findFirst()
            .orElseThrow(() -> new Fetcher.Missing(release, name()));
    var words =
        new ArrayList<>(
            List.of(
                "create",
                "--dry-run",
                "-y",
                "-p",
                workFolder.resolve("plan").toString(),
                main + "=" + version));
    // Without its own lld, -fuse-ld=lld would find the system's, of another version.
    if (release.compiler() == Compiler.CLANG && search("lld", progress).contains(version)) {
      words.add("lld=" + version);
    }
    JsonNode actions = ask(progress, words).path("actions");
    var sizes = new HashMap<String, Long>();
    actions
        .path("FETCH")
        .forEach(one -> sizes.put(one.path("name").asString(""), one.path("size").asLong(0)));
    return actions
        .path("LINK")
        .valueStream()
        .map(
            one ->
                new Build(
                    one.path("name").asString(""),
                    one.path("version").asString(""),
                    one.path("build_string").asString("*"),
                    sizes.getOrDefault(one.path("name").asString(""), 0L)))
        .filter(one -> !release.compiler().isRust() || !FOR_LINKING.matcher(one.name()).matches())
        .toList();
  }

  @Override
  public Path install(Release release, Path folder, Progress progress) {
    Path prefix = folder.resolve("env");
    var words = new ArrayList<>(List.of("create", "-y", "--no-deps", "-p", prefix.toString()));
    solve(release, progress)
        .forEach(one -> words.add(one.name() + "=" + one.version() + "=" + one.build()));
    try {
      Exit exit = CompilerSource.follow(command(words), "Fetching " + release.name(), progress);
      if (!exit.succeeded()) {
        throw failed(exit.lastLine());
      }
    } finally {
      dropPackages();
    }
    // Rust's books are tens of thousands of files.
    FileTrees.delete(prefix.resolve("share/doc"));
    return Stream.of("bin", "Library/bin")
        .map(prefix::resolve)
        .filter(Files::isDirectory)
        .findFirst()
        .orElse(prefix);
  }

  /**
   * Empties the package cache except for the index; the installation has hard links to the files.
   */
  private void dropPackages() {
    File[] entries =
        workFolder.resolve("pkgs").toFile().listFiles((_, name) -> !name.equals("cache"));
    for (File entry : entries == null ? new File[0] : entries) {
      FileTrees.delete(entry.toPath());
    }
  }

  private JsonNode ask(Progress progress, List<String> words) {
    progress.report("Asking conda-forge", -1);
    try {
      Path answer = Files.createTempFile(Files.createDirectories(workFolder), "answer", ".json");
      try {
        Exit exit =
            command(Stream.concat(words.stream(), Stream.of("--json")).toList())
                .stdoutTo(answer)
                .timeLimit(Duration.ofMinutes(10))
                .run(progress);
        JsonNode json = Json.MAPPER.readTree(answer);
        if (!exit.succeeded()
            && !json.path("exception_name").asString("").equals("PackagesNotFoundError")) {
          throw failed(
              exit.lastLine().isEmpty()
                  ? json.path("message").asString("it found no way to install it")
                  : exit.lastLine());
        }
        return json;
      } finally {
        Files.delete(answer);
      }
    } catch (IOException e) {
      throw UserError.cannot("write to " + workFolder, e);
    } catch (JacksonException _) {
      throw failed("its answer is not JSON");
    }
  }

  private UserError failed(String why) {
    return new UserError(program.getFileName() + " failed: " + why);
  }

  /**
   * With a home of its own, since it would note each new prefix among the user's environments. The
   * user's mirrors and proxies still apply.
   */
  private Launch command(List<String> words) {
    var all = new ArrayList<>(List.of(program.toString()));
    all.addAll(words);
    all.addAll(List.of("--override-channels", "-c", channel));
    Launch launch = Processes.command(all);
    Map.of("CONDARC", ".condarc", "MAMBARC", ".mambarc", "NETRC", ".netrc")
        .forEach(
            (variable, name) -> {
              Path file = Folders.userHome().resolve(name);
              if (System.getenv(variable) == null && Files.exists(file)) {
                launch.with(variable, file.toString());
              }
            });
    Stream.of("HOME", "USERPROFILE", "MAMBA_ROOT_PREFIX")
        .forEach(name -> launch.with(name, workFolder.toString()));
    return launch
        .with("XDG_CACHE_HOME", null)
        .with("CONDA_PKGS_DIRS", workFolder.resolve("pkgs").toString());
  }
}
