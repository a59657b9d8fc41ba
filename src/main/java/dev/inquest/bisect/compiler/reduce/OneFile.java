package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.command.Option;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.reduce.Modules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Turns an input into one text file, if it then still fails: disassembles bitcode, and inlines Rust
 * modules, path dependencies and {@code -include} options.
 */
final class OneFile {
  private static final String FORCED_INCLUDE = "(?:-Xclang |-Wp |-Xpreprocessor )?(?:-include|-FI)";
  private static final Pattern PATH_DEPENDENCY =
      Pattern.compile(
          "(?m)^(?:([\\w-]++)\\s*+=\\s*+\\{[^}]*?|\\[dependencies\\.([\\w-]++)][^\\[]*?)\\bpath\\s*+=\\s*+\"([^\"\\x00]++)\"");

  /** {@code read} are the user's files that were inlined but that the compiler's dep-info lacks. */
  record Made(Failing failing, List<Path> read) {}

  private final Prober prober;
  private final Failing given;
  private final Compilation compilation;

  OneFile(Prober prober, Failing given) {
    this.prober = prober;
    this.given = given;
    compilation = given.compilation();
  }

  /** Returns the input unchanged if there is nothing to do, or the failure is lost. */
  Made make(Toolchains toolchains) throws IOException {
    if (compilation.input().word().endsWith(".bc")) {
      return new Made(asText(toolchains).orElse(given), List.of());
    } else if (compilation.compiler().isRust()) {
      return crate();
    }
    return new Made(withForcedIncludes().orElse(given), List.of());
  }

  private Optional<Failing> asText(Toolchains toolchains) {
    Path text = prober.file("prepared", compilation.input().word().replaceFirst("bc$", "ll"));
    toolchains
        .sameLlvm(compilation.toolchain(), Compiler.OPT)
        .map(
            opt ->
                compilation
                    .byTool(opt, List.of("-S", "-o", Execution.OUTPUT), text)
                    .withInput(compilation.input()))
        .ifPresent(
            printing ->
                prober.probe(
                    Space.INPUT,
                    "write the input as text",
                    Failing.not(printing),
                    execution -> execution.keeping(text)));
    return Files.exists(text)
        ? ifItFails("as text", compilation.withInput(Source.of(text)))
        : Optional.empty();
  }

  /**
   * Turns {@code -include} options into {@code #include} lines, or the header would be included
   * again after preprocessing. A precompiled header goes too: CMake passes its source beside it.
   */
  private Optional<Failing> withForcedIncludes() throws IOException {
    String lines =
        compilation.options().stream()
            .filter(option -> option.name().matches(FORCED_INCLUDE) && option.value() != null)
            .map(option -> "#include \"" + option.value() + "\"\n")
            .collect(Collectors.joining());
    if (lines.isEmpty() || !compilation.compiler().compilesC()) {
      return Optional.empty();
    }
    String source = Files.readString(Path.of(compilation.input().path()), ISO_8859_1);
    return with(
        "with its forced includes",
        compilation.without(option -> option.name().matches(FORCED_INCLUDE + "(?:-pch)?")),
        new String(lines.getBytes(UTF_8), ISO_8859_1)
            // A byte order mark is valid only at the start.
            + source.replaceFirst("^\u00ef\u00bb\u00bf", ""));
  }

  private Made crate() throws IOException {
    Path root = Path.of(compilation.input().path());
    var dependencies = new LinkedHashMap<String, Path>();
    if (!compilation.staging().sandboxed()
        && compilation.options().stream().anyMatch(OneFile::isExtern)) {
      addDependencies(root, dependencies);
    }
    if (!dependencies.isEmpty()) {
      var read = new LinkedHashSet<>(dependencies.values());
      String text =
          Modules.inline(root, dependencies, file -> read.add(file) || read.contains(file));
      Compilation alone =
          compilation.without(
              option -> isExtern(option) && dependencies.containsKey(externName(option)));
      Optional<Failing> whole = with("with its modules and dependencies", alone, text);
      if (whole.isPresent()) {
        return new Made(whole.get(), List.copyOf(read));
      }
    }
    if (compilation.input().copied() && compilation.staging().files().isEmpty()) {
      return new Made(given, List.of());
    }
    // A stranger's crate must not name the user's files as its modules.
    Path own = prober.run().folder().toRealPath();
    String text =
        Modules.inline(
            root,
            Map.of(),
            file -> !compilation.staging().sandboxed() || file.startsWith(own.resolve("input")));
    return new Made(with("with its modules", compilation, text).orElse(given), List.of());
  }

  private static boolean isExtern(Option option) {
    return option.name().startsWith("--extern");
  }

  private static String externName(Option option) {
    return String.join(" ", option.words())
        .replaceFirst("^--extern[ =](?:[\\w,]+:)?(\\w*).*", "$1");
  }

  /** The crates that the Cargo.toml above {@code root} names by path, and theirs. */
  private static void addDependencies(Path root, Map<String, Path> found) throws IOException {
    for (String up : List.of("Cargo.toml", "../Cargo.toml", "../../Cargo.toml")) {
      Path manifest = root.resolveSibling(up).normalize();
      if (Files.isRegularFile(manifest)) {
        for (MatchResult entry :
            PATH_DEPENDENCY.matcher(Files.readString(manifest, UTF_8)).results().toList()) {
          String name =
              Objects.requireNonNullElse(entry.group(1), entry.group(2)).replace('-', '_');
          Path library = manifest.resolveSibling(entry.group(3)).resolve("src/lib.rs").normalize();
          if (Files.isRegularFile(library) && found.putIfAbsent(name, library) == null) {
            addDependencies(library, found);
          }
        }
        return;
      }
    }
  }

  private Optional<Failing> with(String how, Compilation line, String text) throws IOException {
    Source input = compilation.input();
    String word =
        input.copied()
            ? input.word()
            : ForeignPaths.fileName(input.path()).replaceAll("^-|[^\\w.-]", "_");
    Path file = prober.file("prepared", ForeignPaths.fileName(word));
    AtomicFiles.write(file, text.getBytes(ISO_8859_1));
    return ifItFails(how, line.withInput(new Source(word, file.toString())));
  }

  private Optional<Failing> ifItFails(String how, Compilation changed) {
    return Optional.of(given.with(changed))
        .filter(failing -> prober.probe(Space.INPUT, "the input " + how, failing).isBad());
  }
}
