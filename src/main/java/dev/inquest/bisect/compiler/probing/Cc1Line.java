package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.command.Syntax;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The line that clang's driver would give to the compiler proper. */
public final class Cc1Line {
  private Cc1Line() {}

  public static Optional<Compilation> of(Prober prober, Space space, Compilation compilation) {
    if (compilation.isCc1()) {
      return Optional.of(compilation);
    }
    String point = "the -cc1 line of " + compilation.toolchain().name();
    String key = space + " " + point;
    prober
        .run()
        .probe(
            space,
            point,
            attempt -> {
              prober
                  .execution(compilation.plus("-###"))
                  .run(attempt)
                  .output()
                  .lines()
                  .filter(line -> line.contains("\"-cc1\""))
                  .findFirst()
                  .ifPresent(line -> prober.run().remember(key, line));
              return Judgement.of(
                  Outcome.UNTESTABLE, "asked the driver for it; nothing was compiled");
            });
    return prober
        .run()
        .recall(key, String.class)
        .map(
            line -> {
              List<String> words = Syntax.POSIX.split(line);
              var flags = new ArrayList<>(words.subList(words.indexOf("-cc1"), words.size()));
              int input = flags.lastIndexOf(compilation.input().word());
              if (input > 0) {
                flags.remove(input);
              }
              return compilation
                  .withFlags(flags)
                  .without(option -> option.name().matches("-f[a-z]+-compilation-dir"));
            });
  }
}
