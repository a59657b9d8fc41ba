package dev.inquest.bisect.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Staging;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The user's own files that a source includes. Their contents can end up in the IR or the reduced
 * input, and a stranger's source can name any file, so an export has to ask first.
 */
final class OutsideFiles {
  private static final String POINT = "list the files that the input reads";

  private static final Pattern SYSTEM =
      Pattern.compile(
          "(?i)/usr/(?:[\\w.-]+/)?(?:include|lib\\d*)/.*|/(?:Library/Developer|Applications/Xcode[^/]*)/.*|.*/lib\\d*/(?:clang|rustlib)/.*|[a-z]:/Program"
              + " Files[^/]*/.*");

  private OutsideFiles() {}

  static List<String> of(Prober prober, Compilation compilation) {
    Staging staging = compilation.staging();
    // In the sandbox a source sees no file of the user's that it was not shown.
    boolean confined = staging.sandboxed() && staging.readable().isEmpty();
    if (confined
        || compilation.compiler() == Compiler.CARGO
        || compilation.compilesIr()
        || compilation.compiler() == Compiler.LLD) {
      return List.of();
    }
    return prober.run().learnList(POINT, running -> list(prober, compilation, running));
  }

  private static List<String> list(Prober prober, Compilation compilation, RunningProbe running) {
    Path rules = prober.file("prepared", "dependencies.d");
    prober.execution(listing(compilation)).keeping(rules).run(running);
    try {
      return Files.exists(rules)
          ? named(new String(Files.readAllBytes(rules), UTF_8), compilation)
          : unknown(compilation);

    } catch (IOException e) {
      throw UserError.cannot("read " + rules, e);
    }
  }

  private static List<String> unknown(Compilation compilation) {
    return List.of(
        "whatever " + compilation.input().word() + " includes (the compiler could not list it)");
  }

  private static Compilation listing(Compilation compilation) {
    Compilation rest =
        compilation
            .withoutOutput()
            .without(
                option ->
                    option.name().matches("-M[A-Z]*|-dependency-file|-[ZC] treat.err.as.bug"));
    String file = Execution.OUTPUT;
    if (compilation.compiler().isRust()) {
      return rest.plus("--emit=dep-info=" + file);
    } else if (compilation.isCc1()) {
      return rest.plus("-Eonly", "-sys-header-deps", "-MT", "input", "-dependency-file", file);
    }
    return compilation.isClangCl()
        ? rest.plus("-clang:-M", "-clang:-MF" + file)
        : rest.plus("-M", "-MF", file);
  }

  /**
   * The prerequisites of a Makefile rule, in which a backslash escapes a space or joins two lines.
   */
  static List<String> named(String rules, Compilation compilation) {
    String rule = rules.replaceAll("\\\\\\R", " ").lines().findFirst().orElse("");
    return Arrays.stream(rule.substring(rule.indexOf(": ") + 1).strip().split("(?<!\\\\)\\s+", -1))
        .map(word -> word.replace("\\ ", " "))
        .filter(
            word ->
                !word.isEmpty()
                    && compilation.copied().stream().noneMatch(input -> input.word().equals(word)))
        .map(word -> Path.of(word).normalize().toString())
        .filter(path -> !SYSTEM.matcher(path.replace('\\', '/')).matches())
        .distinct()
        .toList();
  }
}
