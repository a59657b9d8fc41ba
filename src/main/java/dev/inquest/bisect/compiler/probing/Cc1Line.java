package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The -cc1 command that clang's driver would run, from {@code -###}. */
public final class Cc1Line {
  private Cc1Line() {}

  public static Optional<Compilation> of(Prober prober, Compilation compilation) {
    if (compilation.isCc1()) {
      return Optional.of(compilation);
    }
    Compilation asking = compilation.plus("-###");
    String line =
        prober
            .run()
            .learn(
                "the -cc1 line of " + CommandLines.display(asking.invocation()),
                String.class,
                running ->
                    prober
                        .execution(asking)
                        .run(running)
                        .output()
                        .lines()
                        .filter(printed -> printed.contains("\"-cc1\""))
                        .findFirst()
                        .orElse(""));
    if (line.isEmpty()) {
      return Optional.empty();
    }
    List<String> words = Syntax.POSIX.split(line);
    var flags = new ArrayList<>(words.subList(words.indexOf("-cc1"), words.size()));
    int input = flags.lastIndexOf(compilation.input().word());
    if (input > 0) {
      flags.remove(input);
    }
    return Optional.of(
        compilation
            .withFlags(flags)
            .without(option -> option.name().matches("-f[a-z]+-compilation-dir")));
  }
}
