package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Exit;
import dev.inquest.text.Document;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites IR until another version of clang reads it, by taking out the attributes and flags at
 * which its parser stops. They are only hints to the optimiser, so the program's meaning stays.
 */
record OlderIr(PassProbes probes, Compilation reader) {
  private static final int MOST_ROUNDS = 25;
  private static final Pattern PLACE = Pattern.compile("\\.ll:(\\d++):(\\d++): error");
  private static final Pattern WORD =
      Pattern.compile("[a-z_]\\w*+(?:\\((?:[^()]|\\([^()]*+\\))*+\\))?");

  /** What no parser can do without: a type, an opcode or a keyword of the structure. */
  private static final Pattern ESSENTIAL =
      Pattern.compile("i\\d+|ptr|void|float|double|half|label|define|declare|to|x");

  /** Empty if it still cannot be read. */
  Optional<Path> of(Path ir) {
    Path adapted = probes.file("for-" + reader.toolchain().version() + ".ll");
    boolean readable =
        probes
            .prober
            .run()
            .learn(
                "adapt " + adapted.getFileName(),
                Boolean.class,
                running -> adapt(ir, adapted, running));
    return Optional.of(adapted).filter(_ -> readable);
  }

  private boolean adapt(Path ir, Path adapted, RunningProbe running) {
    // The lifetime markers' signature differs between versions, and they too are only hints.
    String text =
        Document.open("IR", ir)
            .text(0, ir.toFile().length())
            .replaceAll("(?m)^(?:declare|\\s+(?:tail )?call) void @llvm\\.lifetime\\..*$", "");
    for (int round = 0; round < MOST_ROUNDS; round++) {
      AtomicFiles.save(adapted, text);
      Exit exit = probes.prober.execution(Stages.frontEnd(reader.onIr(adapted))).run(running);
      Optional<String> fewer =
          exit.succeeded() ? Optional.empty() : withoutRefused(text, exit.output());
      if (fewer.isEmpty()) {
        return exit.succeeded();
      }
      text = fewer.get();
    }
    return false;
  }

  /** Removes every occurrence of the attribute or flag at which the parser stopped. */
  static Optional<String> withoutRefused(String text, String errors) {
    Matcher place = PLACE.matcher(errors);
    if (!place.find()) {
      return Optional.empty();
    }
    String line = text.lines().skip(Integer.parseInt(place.group(1)) - 1L).findFirst().orElse("");
    int column = Integer.parseInt(place.group(2)) - 1;
    // In "memory(errnomem: write)" the error is inside the attribute.
    Stream<MatchResult> words =
        line.startsWith("attributes ")
            ? WORD.matcher(line)
                .results()
                .filter(word -> word.start() <= column && column < word.end())
            : WORD.matcher(line)
                .region(Math.min(column, line.length()), line.length())
                .results()
                .limit(1)
                .filter(word -> word.start() == column);
    return words
        .filter(
            word ->
                !line.substring(0, word.start()).matches("\\s*(?:\\S+ = )?")
                    && !ESSENTIAL.matcher(word.group()).matches())
        .map(word -> text.replaceAll("(?<=[ (])" + Pattern.quote(word.group()) + "(?![\\w(])", ""))
        .filter(fewer -> !fewer.equals(text))
        .findFirst();
  }
}
