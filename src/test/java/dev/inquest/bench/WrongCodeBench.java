package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.platform.Plurals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.CheckBox;

/** From a command that miscompiles to the pass, with the checks for undefined behaviour. */
final class WrongCodeBench {
  private WrongCodeBench() {}

  static void run(Bench bench) throws Exception {
    Path clang = RealTools.need("clang-19");
    Path source = bench.resource("/compiler/wrong/ledger.c");
    Clients.table(bench, "Wrong code");
    for (int files : List.of(1, 50)) {
      var command = new ArrayList<Object>(List.of(clang, "-O2"));
      for (int i = 0; i < files; i++) {
        String text = "int f" + i + "(int x) { return x * " + i + "; }\n";
        command.add(
            i == files * 3 / 4
                ? source
                : bench.input("f" + i + ".c", file -> Files.writeString(file, text)));
      }
      Clients.compare(
          bench,
          "Find the pass, in " + Plurals.count(files, "file"),
          () -> bench.time(bench.inquest("bisect", "passes", "--run", "--", command)),
          window -> {
            window.offer("bisect-passes", command);
            window.step(() -> ((CheckBox) WindowDriver.find("#run-program")).setSelected(true));
            window.confirm();
            window.found();
          });
    }
  }
}
