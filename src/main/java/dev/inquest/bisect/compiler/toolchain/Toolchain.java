package dev.inquest.bisect.compiler.toolchain;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Elf;
import dev.inquest.binary.MalformedData;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One installed compiler.
 *
 * @param program its absolute path
 * @param target what it compiles for unless told otherwise
 * @param llvm the major version of its LLVM; 0 for gcc
 */
public record Toolchain(
    Compiler compiler, String program, String version, @Nullable String target, int llvm) {

  public static final Comparator<Toolchain> OLDEST_FIRST =
      Comparator.comparing(toolchain -> Version.parse(toolchain.version()));

  private static final String NUMBER =
      "(\\d{1,4}\\.\\d[\\d.]*(?<!\\.)(?:git|-[a-z]+(?:\\.\\d+)?)?)";
  private static final Pattern CLANG = Pattern.compile("clang version " + NUMBER);
  private static final Pattern GCC = Pattern.compile("(?m)^gcc version " + NUMBER);
  private static final Pattern LLVM = Pattern.compile("LLVM version:? " + NUMBER);
  private static final Pattern LLD = Pattern.compile("LLD " + NUMBER);
  private static final Pattern RUSTC = Pattern.compile("(?m)^rustc " + NUMBER);
  private static final Pattern NIGHTLY = Pattern.compile("-nightly \\(\\w+ ([\\d-]{10})\\)");
  private static final Pattern COMMIT = Pattern.compile("\\b([0-9a-f]{40})\\b");
  private static final Pattern TARGET = Pattern.compile("(?:Target|Default target|host): (\\S+)");

  /** Asks a program what it is. Empty when it does not answer as a compiler of that kind does. */
  static Optional<Toolchain> ask(Path program, Compiler expected) {
    if (expected.isRust() && expected != Compiler.RUSTC) {
      return Processes.find(program.resolveSibling("rustc").toString())
          .flatMap(rustc -> ask(rustc, Compiler.RUSTC))
          .flatMap(rustc -> rustc.beside(expected));
    }
    return answer(program, expected)
        .flatMap(text -> fromAnswer(program.toString(), expected, text));
  }

  private static Optional<String> answer(Path program, Compiler expected) {
    String question = expected.isRust() ? "-vV" : expected.compilesC() ? "-v" : "--version";
    try {
      Exit exit =
          Processes.command(program.toString(), question)
              .in(program.resolveSibling("."))
              .with("LC_ALL", "C")
              .timeLimit(Duration.ofSeconds(30))
              .run(Progress.NONE);
      return Optional.of(exit.output());
    } catch (Launch.CannotStart _) {
      return Optional.empty();
    }
  }

  static Optional<Toolchain> fromAnswer(String program, Compiler expected, String answer) {
    // On macOS gcc and cc are clang.
    Compiler compiler =
        expected.compilesC() && CLANG.matcher(answer).find() ? Compiler.CLANG : expected;
    Pattern pattern =
        switch (compiler) {
          case CLANG -> CLANG;
          case GCC -> GCC;
          case OPT, LLC -> LLVM;
          case LLD -> LLD;
          case RUSTC, RUSTDOC, CLIPPY, CARGO -> RUSTC;
        };
    String version = group(pattern, answer);
    if (version == null) {
      return Optional.empty();
    }
    String llvm =
        compiler == Compiler.CLANG || compiler == Compiler.LLD ? version : group(LLVM, answer);
    String date = group(NIGHTLY, answer);
    return Optional.of(
        new Toolchain(
            compiler,
            program,
            date == null ? version : version + "-" + date,
            group(TARGET, answer),
            llvm == null ? 0 : major(llvm)));
  }

  /** One built from its repository, which is taken to be newer than any that is installed. */
  public static Toolchain built(Compiler compiler, String program) {
    return new Toolchain(compiler, program, "999.0", null, 999);
  }

  /** Such as {@code clang 15.0.6}. */
  public String name() {
    return compiler.program() + " " + version;
  }

  /**
   * Whether a symbolizer could name no more of its frames than it does by itself, from the symbols
   * that it exports. That is so for most distributions' builds.
   */
  public boolean isStripped() {
    try {
      Bytes bytes = Bytes.map(Path.of(program));
      if (bytes.size() < 64 || bytes.u32(0) != Elf.MAGIC) {
        return false;
      }
      Elf elf = Elf.of(bytes);
      return elf.sections().stream().noneMatch(section -> section.name().equals(".symtab"))
          && !hasDebugFile(elf);
    } catch (IOException | MalformedData _) {
      return false;
    }
  }

  private static boolean hasDebugFile(Elf elf) {
    String id = String.valueOf(elf.identity().codeId());
    return id.length() > 2
        && Files.exists(
            Path.of("/usr/lib/debug/.build-id", id.substring(0, 2), id.substring(2) + ".debug"));
  }

  /** False for a nightly, a beta or a build from the development branch. */
  public boolean isRelease() {
    return version.matches("[\\d.]++");
  }

  /** Another of Rust's tools, of the same installation. */
  public Optional<Toolchain> beside(Compiler other) {
    return sibling(other.program())
        .map(path -> new Toolchain(other, path.toString(), version, target, llvm));
  }

  /** The program of another kind that lies beside this one, if it is installed at all. */
  public Toolchain as(Compiler other) {
    if (other == compiler) {
      return this;
    }
    Path path = Toolchains.real(program).resolveSibling(other.program());
    return new Toolchain(
        other, Processes.find(path.toString()).orElse(path).toString(), version, target, llvm);
  }

  /** The g++ of this gcc. A gcc that came with some other package may have none. */
  public Optional<Path> gxx() {
    String name = ForeignPaths.fileName(program);
    return name.contains("++")
        ? Optional.of(Path.of(program))
        : sibling(name.replaceFirst("gcc(?!.*gcc)", "g++").replaceFirst("^cc", "c++"));
  }

  /** What the program needs in its environment to use its own installation, and no other. */
  public Map<String, String> environment() {
    return switch (compiler) {
      case CLIPPY ->
          Map.of("SYSROOT", Path.of(program).resolveSibling("..").normalize().toString());
      case CARGO ->
          Map.of(
              "PATH",
              Path.of(program).getParent() + File.pathSeparator + System.getenv("PATH"),
              "RUSTC",
              sibling("rustc").map(Path::toString).orElse("rustc"),
              "CARGO_NET_OFFLINE",
              "true",
              "CARGO_TERM_COLOR",
              "never");
      default -> Map.of();
    };
  }

  /** The commit that it was built from, if it tells. It is asked each time. */
  public Optional<String> commit() {
    Path asked = compiler.isRust() ? sibling("rustc").orElse(Path.of(program)) : Path.of(program);
    return answer(asked, compiler).map(text -> group(COMMIT, text));
  }

  private Optional<Path> sibling(String name) {
    return Processes.find(Path.of(program).resolveSibling(name).toString());
  }

  private static int major(String version) {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }

  private static @Nullable String group(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    return matcher.find() ? matcher.group(1) : null;
  }
}
