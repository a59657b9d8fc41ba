package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A history whose compiler is a script round gcc. */
class BisectMiscompileTest extends BisectTestBase {
  private static final String COMPILER =
      """
      #!/bin/sh
      test -e broken && exit 1
      case "$*" in *-O2*) test -e bug && exec gcc -DSUM=41 "$@";; esac
      exec gcc -DSUM=42 "$@"
      """;

  private CliRun search(String level, Object... options) throws IOException {
    RealTools.need("gcc");
    Path source =
        file("a.c", "int printf(const char *, ...);\nint main() { printf(\"%d\\n\", SUM); }\n");
    List<String> arguments = arguments("", options);
    arguments.addAll(
        List.of("--run", "--no-sandbox", "--", "bin/mycc", level, "-c", source.toString()));
    return CliRun.of(home, arguments.toArray());
  }

  @Test
  void findsTheCommitFromWhichTheProgramPrintsSomethingElse() throws IOException {
    repository.write("bin/mycc", COMPILER).filler(1).write("broken", "").filler(2).remove("broken");
    String culprit = simpleHistory(1, 2);
    CliRun run = search("-O2");
    assertFinds(run, culprit);
    assertThat(run.json().get("summary").asString()).contains("Confirmed", "41", "42");
    assertFinds(search("-O2", "--expect", file("expected", "42\n")), culprit);
  }

  @Test
  void saysWhenNothingTellsWhatIsRight() throws IOException {
    repository.write("bin/mycc", COMPILER);
    simpleHistory(1, 1);
    assertThat(search("-O0").out()).contains("not-reproduced", "no -O0 build to compare with");
    assertThat(search("-O2", "--reference", "gcc").out()).contains("does not build", "SUM");
  }
}
