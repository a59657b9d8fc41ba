package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.platform.Json;
import dev.inquest.platform.Plurals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** From a command that miscompiles to the pass, with the checks for undefined behaviour. */
final class WrongCodeBench {
  private static final int FILES = 50;

  private WrongCodeBench() {}

  static void run(Bench bench) throws Exception {
    Path clang = RealTools.need("clang-19");
    Path source =
        bench.input(
            "ledger.c",
            file -> {
              try (var in = WrongCodeBench.class.getResourceAsStream("/compiler/wrong/ledger.c")) {
                Files.copy(in, file);
              }
            });
    bench.table("Wrong code", "Inquest", "Links to find the file");
    for (int files : List.of(1, FILES)) {
      ProcessBuilder search =
          bench.inquest("bisect", "passes", "--run", "--format", "json", "--", clang, "-O2");
      for (int i = 0; i < files; i++) {
        String text = "int f" + i + "(int x) { return x * " + i + "; }\n";
        search
            .command()
            .add(
                (i == files * 3 / 4
                        ? source
                        : bench.input("f" + i + ".c", file -> Files.writeString(file, text)))
                    .toString());
      }
      Bench.Cost cost = bench.time(search);
      long links =
          Json.MAPPER.readTree(bench.output()).findValuesAsString("point").stream()
              .filter(point -> point.matches("link .*|.* objects"))
              .count();
      bench.row(
          "`bisect passes --run`, " + Plurals.count(files, "file"), cost, files == 1 ? "" : links);
    }
  }
}
