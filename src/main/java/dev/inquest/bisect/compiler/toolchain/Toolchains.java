package dev.inquest.bisect.compiler.toolchain;

import dev.inquest.command.Family;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the installed compilers. Each kind is looked for when it is first asked about. */
public final class Toolchains {
  private static final String VERSIONED = "(?:-(?:mp-)?\\d[\\d.]*)?(?:\\.exe)?";

  private final List<Path> programs = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();
  private final Path rustup;
  private final Map<Compiler, List<Toolchain>> found = new ConcurrentHashMap<>();
  private final Map<Path, Optional<Toolchain>> answers = new ConcurrentHashMap<>();

  /** Those in the usual places, and the programs or folders that the user added. */
  public static Toolchains installed(List<String> added) {
    Path home = Folders.userHome();
    return new Toolchains(
        added,
        InstallFolders.usual(Host.CURRENT, System.getenv(), home),
        InstallFolders.rustup(System.getenv(), home));
  }

  /** These programs and folders, and none from the usual places. */
  public static Toolchains only(List<String> places) {
    return new Toolchains(
        places, List.of(), InstallFolders.rustup(System.getenv(), Folders.userHome()));
  }

  /** The newest one in a folder of programs, or in an installation. */
  public static Optional<Toolchain> in(Path folder, Compiler compiler) {
    return only(List.of(folder.toString())).of(compiler).stream().max(Toolchain.OLDEST_FIRST);
  }

  Toolchains(List<String> added, List<Path> usual, Path rustup) {
    for (String entry : added) {
      Path path = Path.of(entry).toAbsolutePath();
      if (Files.isDirectory(path)) {
        folders.addAll(InstallFolders.within(path));
      } else {
        programs.add(path);
      }
    }
    folders.addAll(usual);
    this.rustup = rustup;
  }

  /** Every one of a kind, oldest first. */
  public List<Toolchain> of(Compiler compiler) {
    return compiler.isRust() && compiler != Compiler.RUSTC
        ? of(Compiler.RUSTC).stream().flatMap(rustc -> rustc.beside(compiler).stream()).toList()
        : found.computeIfAbsent(compiler, this::find);
  }

  /** The versions that can run the same command, {@code toolchain} among them, oldest first. */
  public List<Toolchain> versionsOf(Toolchain toolchain) {
    var others =
        of(toolchain.compiler()).stream()
            .filter(other -> !real(other.program()).equals(real(toolchain.program())))
            // clang-cl and g++ are links or copies beside the program that was found.
            .filter(
                other -> !other.version().equals(toolchain.version()) || !beside(other, toolchain))
            .filter(
                other ->
                    other.compiler() != Compiler.GCC
                        || sameCpu(other.target(), toolchain.target()));
    return Stream.concat(others, Stream.of(toolchain)).sorted(Toolchain.OLDEST_FIRST).toList();
  }

  /**
   * The program that the user named, by path or on the PATH.
   *
   * @param channel what followed {@code +} in a command for rustup
   */
  public Toolchain chosen(String name, @Nullable String channel) {
    Compiler compiler =
        Compiler.named(name).orElseThrow(() -> new UserError(name + " is not " + Compiler.ALL));
    if (name.equals(compiler.program())
        && channel == null
        && Processes.find(name).isEmpty()
        && !of(compiler).isEmpty()) {
      // Some systems install only clang-19 and its like.
      return of(compiler).getLast();
    }
    Path program =
        compiler.isRust() && channel != null
            ? ofChannel(channel).resolveSibling(compiler.program())
            : Processes.find(name).orElseThrow(() -> notInstalled(name, compiler)).normalize();
    if (isRustupProxy(program)) {
      program = behindProxy(program).resolveSibling(compiler.program());
    }
    return ask(program, compiler)
        .orElseThrow(() -> new UserError(name + " does not say which version it is"));
  }

  /** The one most like the compiler of a reported command, whose own path is never run. */
  public Optional<Toolchain> closestTo(Invocation command, @Nullable Tool reported) {
    String name = command.programName();
    Tool tool = reported != null ? reported : Tool.named(name);
    double wanted = ordinal(tool.version() != null ? tool.version() : command.program());
    boolean cross = name.matches("\\w+(?:-[\\w.]+){2,}-g(?:cc|\\+\\+).*");
    String cpu = cross ? name : Objects.requireNonNullElse(tool.target(), Host.processor());
    Comparator<Toolchain> distance =
        Comparator.comparing(
                (Toolchain t) -> t.compiler() == Compiler.GCC && !sameCpu(t.target(), cpu))
            .thenComparingDouble(t -> Math.abs(ordinal(t.version()) - wanted));
    return Compiler.named(tool.name()).flatMap(compiler -> of(compiler).stream().min(distance));
  }

  /** {@code opt} or {@code llc} of the same LLVM. */
  public Optional<Toolchain> sameLlvm(Toolchain toolchain, Compiler compiler) {
    if (toolchain.compiler() == compiler) {
      return Optional.of(toolchain);
    }
    // Apple's clang 16 is not LLVM 16, so for all but rustc the whole version must agree.
    Predicate<Toolchain> fits =
        other ->
            toolchain.compiler().isRust()
                ? other.llvm() == toolchain.llvm()
                : other.version().equals(toolchain.version());
    return tool(toolchain, compiler.program())
        .flatMap(program -> ask(program, compiler))
        .filter(fits)
        .or(() -> of(compiler).stream().filter(fits).findAny());
  }

  /** One of LLVM's programs, such as {@code llvm-reduce}, of the same version. */
  public Optional<Path> tool(Toolchain toolchain, String name) {
    Path folder = real(toolchain.program()).resolveSibling(".").normalize();
    String versioned = name + "-" + toolchain.llvm();
    var places = new ArrayList<>(List.of(folder.resolve(versioned)));
    if (toolchain.compiler().isRust()) {
      InstallFolders.matching(folder.resolveSibling("lib"), "rustlib/*/bin")
          .forEach(tools -> places.add(tools.resolve(name)));
    } else {
      places.add(folder.resolve(name));
    }
    folders.forEach(other -> places.add(other.resolve(versioned)));
    return places.stream().flatMap(place -> Processes.find(place.toString()).stream()).findFirst();
  }

  private List<Toolchain> find(Compiler compiler) {
    String prefix = compiler == Compiler.GCC ? "(?:[\\w.]+-){0,4}" : "";
    Pattern name = Pattern.compile(prefix + Pattern.quote(compiler.program()) + VERSIONED);
    var candidates = new ArrayList<Path>();
    for (Path program : programs) {
      if (Compiler.named(program.toString()).equals(Optional.of(compiler))) {
        candidates.add(program);
      }
    }
    for (Path folder : folders) {
      InstallFolders.matching(folder, "*" + compiler.program() + "*").stream()
          .filter(file -> name.matcher(String.valueOf(file.getFileName())).matches())
          // Of several links to one program, prefer the shortest name with a version.
          .sorted(
              Comparator.comparing((Path file) -> !file.toString().matches(".*\\d(?:\\.exe)?"))
                  .thenComparingInt(file -> file.toString().length()))
          .forEach(candidates::add);
    }
    var seen = new HashSet<Path>();
    candidates.removeIf(file -> !isCompiler(file) || !seen.add(real(file.toString())));
    return candidates.parallelStream()
        .flatMap(program -> ask(program, compiler).stream())
        .filter(toolchain -> toolchain.compiler() == compiler)
        // conda's rust brings a gcc to link with, which compiles no C++.
        .filter(
            toolchain ->
                compiler != Compiler.GCC
                    || toolchain.gxx().isPresent()
                    || toolchain.beside(Compiler.RUSTC).isEmpty())
        .sorted(Toolchain.OLDEST_FIRST)
        .toList();
  }

  /**
   * False for wrappers such as ccache and rustup's proxies: the real compiler is found separately.
   */
  private static boolean isCompiler(Path file) {
    String name = file.toString();
    return Files.isRegularFile(file)
        && Files.isExecutable(file)
        && !isRustupProxy(file)
        && !ForeignPaths.fileName(name).matches("c[89]9-gcc")
        && !Family.toolName(real(name).toString()).matches("s?ccache|distcc|icecc");
  }

  private Optional<Toolchain> ask(Path program, Compiler compiler) {
    Optional<Toolchain> answer = answers.get(program);
    if (answer == null) {
      answer = Toolchain.ask(program, compiler);
      answers.put(program, answer);
    }
    return answer;
  }

  private Path ofChannel(String channel) {
    return InstallFolders.matching(rustup, "*").stream()
        .filter(
            folder -> (folder.getFileName() + "-").matches(Pattern.quote(channel) + "-(?!\\d).*"))
        .flatMap(folder -> Processes.find(folder.resolve("bin/rustc").toString()).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "Rust "
                        + channel
                        + " is not installed. Run: rustup toolchain install "
                        + channel));
  }

  private static boolean isRustupProxy(Path program) {
    return Compiler.named(program.toString()).filter(Compiler::isRust).isPresent()
        && Processes.find(program.resolveSibling("rustup").toString())
            .filter(rustup -> rustup.toFile().length() == program.toFile().length())
            .isPresent();
  }

  /** Asked away from the user's folder, where a rust-toolchain.toml could name any program. */
  private static Path behindProxy(Path proxy) {
    Exit exit =
        Processes.command(proxy.resolveSibling("rustup").toString(), "which", "rustc")
            .in(proxy.resolveSibling("."))
            .with("RUSTUP_AUTO_INSTALL", "0")
            .timeLimit(Duration.ofSeconds(30))
            .run(Progress.NONE);
    if (!exit.succeeded()) {
      throw new UserError("rustup names no rustc: " + exit.lastLine());
    }
    return Path.of(exit.lastLine());
  }

  private UserError notInstalled(String name, Compiler compiler) {
    List<String> others = of(compiler).stream().map(Toolchain::program).toList();
    return new UserError(
        "There is no program "
            + name
            + (others.isEmpty() ? "" : ". These are installed: " + String.join(", ", others)));
  }

  /** 15.0.6 as 15.000, 1.95.0 as 1.095; with no version, later than any. */
  private static double ordinal(String text) {
    var number = Pattern.compile("(?:^|-)(\\d{1,4})(?:\\.(\\d{1,3}))?\\b").matcher(text);
    if (!number.find()) {
      return 1e4;
    }
    return Integer.parseInt(number.group(1))
        + Integer.parseInt(Objects.requireNonNullElse(number.group(2), "0")) / 1e3;
  }

  private static boolean sameCpu(@Nullable String one, @Nullable String other) {
    return one == null || other == null || one.split("-", 2)[0].equals(other.split("-", 2)[0]);
  }

  private static boolean beside(Toolchain one, Toolchain other) {
    return Objects.equals(real(one.program()).getParent(), real(other.program()).getParent());
  }

  static Path real(String program) {
    try {
      return Path.of(program).toRealPath();
    } catch (IOException _) {
      return Path.of(program);
    }
  }
}
