package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.wrongcode.SanitizerCheck.Finding;
import dev.inquest.bisect.compiler.wrongcode.SanitizerCheck.Kind;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.model.Location;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Headline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides whether a program that behaves wrongly is itself at fault. */
final class ProgramCheck {
  private static final Pattern UNSAFE = Pattern.compile("\\bunsafe\\b|no_mangle|\\bextern\\b");

  /** MSan takes whatever an uninstrumented C++ library wrote for uninitialised. */
  private static final Pattern CXX_LIBRARY =
      Pattern.compile("#\\s*include\\s*<(?!c(?:std|string|math|limits|assert))\\w+>");

  /** {@code finding} is null when no sanitizer could confirm it. */
  record Undefined(UndefinedBehaviour conclusion, @Nullable Finding finding) {}

  /** The sanitizers that ran, and found nothing. */
  final List<SanitizerCheck.Check> quiet = new ArrayList<>();

  final List<Remark> remarks = new ArrayList<>();
  private final SanitizerCheck sanitizers;
  private final Failing failing;
  private final Compilation line;

  ProgramCheck(SanitizerCheck sanitizers, Failing failing) {
    this.sanitizers = sanitizers;
    this.failing = failing;
    line = failing.compilation();
  }

  Optional<Undefined> run() {
    boolean rust = line.compiler() == Compiler.RUSTC;
    if (rust && line.input().copied() && !mentions(UNSAFE)) {
      remarks.add(Remark.of(Remark.Kind.SAFE_RUST));
      return Optional.empty();
    }
    Optional<Undefined> found =
        line.compilesIr()
            ? Optional.empty()
            : rust ? ask(Kind.RUST_PRECONDITIONS).or(() -> ask(Kind.RUST_ADDRESS)) : ofC();
    if (found.isEmpty()) {
      String names =
          quiet.stream().map(SanitizerCheck.Check::name).collect(Collectors.joining(" and "));
      remarks.addFirst(
          quiet.isEmpty()
              ? Remark.of(Remark.Kind.NOT_SANITIZED)
              : Remark.of(Remark.Kind.SANITIZERS_QUIET, names));
    }
    return found;
  }

  private Optional<Undefined> ofC() {
    Optional<Undefined> found = Optional.empty();
    for (Kind kind : List.of(Kind.ADDRESS_AND_UNDEFINED, Kind.UNDEFINED, Kind.TRAPPING)) {
      found = found.isEmpty() && quiet.isEmpty() ? ask(kind) : found;
    }
    // These flags also hide many compiler bugs, so they count only when no sanitizer could run.
    found =
        found.or(
            () -> quiet.isEmpty() && cures("-fwrapv") ? probably("-fwrapv") : Optional.empty());
    found = found.or(() -> mentions(CXX_LIBRARY) ? Optional.empty() : ask(Kind.MEMORY));
    if (found.isEmpty() && cures("-fno-strict-aliasing")) {
      int checks = quiet.size();
      found =
          ask(Kind.TYPE)
              .or(
                  () ->
                      quiet.size() == checks ? probably("-fno-strict-aliasing") : Optional.empty());
    }
    boolean floats =
        line.flags().stream()
            .anyMatch(
                flag ->
                    flag.matches(
                        "-Ofast|-ffast-math|-march=.*|-mfma|-f(?:unsafe|finite|associative|reciprocal)-math.*"));
    if (found.isEmpty() && floats && cures("-fno-fast-math", "-ffp-contract=off")) {
      remarks.add(Remark.of(Remark.Kind.MAY_BE_ROUNDING));
    }
    return found;
  }

  private Optional<Undefined> ask(Kind kind) {
    Optional<Finding> finding = sanitizers.run(kind);
    finding.filter(found -> found.probe().isGood()).ifPresent(found -> quiet.add(found.check()));
    return finding.filter(found -> found.probe().isBad()).map(this::undefined);
  }

  private Undefined undefined(Finding finding) {
    Failure failure = Objects.requireNonNull(finding.probe().judgement().failure());
    Location place =
        Stream.concat(
                Stream.ofNullable(failure.location()),
                failure.frames().stream().flatMap(frame -> Stream.ofNullable(frame.location())))
            .filter(location -> source(location).isPresent())
            .findFirst()
            .orElse(null);
    Invocation command = sanitizers.runner().commands(finding.check().of(line)).getFirst();
    return new Undefined(
        new UndefinedBehaviour(
            command,
            Headline.of(failure).message(),
            null,
            place,
            place == null ? null : lineAt(place)),
        finding);
  }

  private Optional<Undefined> probably(String option) {
    Invocation command = sanitizers.runner().commands(line.plus(option)).getFirst();
    return Optional.of(
        new Undefined(new UndefinedBehaviour(command, null, option, null, null), null));
  }

  private boolean cures(String... options) {
    return sanitizers
        .runner()
        .prober()
        .probe(
            Space.TOOLCHAINS, "with " + String.join(" ", options), failing.with(line.plus(options)))
        .isGood();
  }

  private Optional<Compilation.Source> source(Location place) {
    return line.copied().stream()
        .filter(
            file -> ForeignPaths.fileName(file.word()).equals(ForeignPaths.fileName(place.file())))
        .findFirst();
  }

  private @Nullable String lineAt(Location place) {
    return place.line() == null
        ? null
        : source(place).stream()
            .flatMap(file -> text(file).lines().skip(Math.max(0, place.line() - 1)).limit(1))
            .map(code -> StringUtils.abbreviate(code.strip(), "…", 160))
            .findFirst()
            .orElse(null);
  }

  private boolean mentions(Pattern pattern) {
    return line.copied().stream().anyMatch(file -> pattern.matcher(text(file)).find());
  }

  private static String text(Compilation.Source file) {
    try {
      return new String(Files.readAllBytes(Path.of(file.path())), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw UserError.cannot("read " + file.path(), e);
    }
  }
}
