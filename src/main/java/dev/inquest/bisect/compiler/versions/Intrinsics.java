package dev.inquest.bisect.compiler.versions;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds an intrinsic of some IR that a version of LLVM does not know. LLVM silently treats an
 * unknown intrinsic as an external function, but gives attributes only to those that it knows.
 */
record Intrinsics(Prober prober, Toolchains toolchains, Compilation bad) {
  private static final Pattern DECLARATION =
      Pattern.compile("declare [^@]*+@(llvm\\.[\\w.]++)\\(.*\\)( #\\d++)?");

  Optional<String> lackedBy(Toolchain version) {
    if (!bad.input().word().endsWith(".ll")) {
      return Optional.empty();
    }
    return unknownTo(version).stream()
        .filter(name -> !unknownTo(bad.toolchain()).contains(name))
        .findFirst();
  }

  private List<String> unknownTo(Toolchain version) {
    return toolchains
        .sameLlvm(version, Compiler.OPT)
        .map(
            opt ->
                prober
                    .run()
                    .learnList(
                        "intrinsics of " + bad.input().path() + " unknown to " + opt.name(),
                        running -> ask(opt, running)))
        .orElse(List.of());
  }

  private List<String> ask(Toolchain opt, RunningProbe running) {
    try (Scratch scratch = prober.scratch()) {
      String bare =
          declarations(Path.of(bad.input().path())).stream()
              .map(found -> found.group().replaceFirst(" #\\d+$", ""))
              .collect(Collectors.joining("\n"));
      Path given =
          Files.writeString(
              scratch.folder().resolve("intrinsics.ll"), bare, StandardCharsets.ISO_8859_1);
      Path printed = scratch.folder().resolve("printed.ll");
      if (!bare.isEmpty()) {
        prober
            .execution(bad.byTool(opt, List.of("-S", "-o", Execution.OUTPUT), given))
            .keeping(printed)
            .run(running);
      }
      return !Files.exists(printed)
          ? List.of()
          : declarations(printed).stream()
              .filter(found -> found.group(2) == null)
              .map(found -> found.group(1))
              .toList();
    } catch (IOException e) {
      throw UserError.cannot("read " + bad.input().path(), e);
    }
  }

  private static List<MatchResult> declarations(Path ir) throws IOException {
    try (var lines = Files.lines(ir, StandardCharsets.ISO_8859_1)) {
      return lines
          .filter(line -> line.startsWith("declare "))
          .flatMap(line -> DECLARATION.matcher(line).results())
          .toList();
    }
  }
}
