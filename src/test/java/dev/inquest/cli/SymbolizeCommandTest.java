package dev.inquest.cli;

import static dev.inquest.symbols.SymbolFixtures.ROOT;
import static dev.inquest.symbols.SymbolFixtures.copy;
import static dev.inquest.symbols.SymbolFixtures.file;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.platform.Folders;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SymbolizeCommandTest {
  private static final String UNKNOWN = "??\n??:0:0\n\n";

  @TempDir Path home;

  static List<String> binaries() throws IOException {
    try (var files = Files.walk(ROOT)) {
      return files
          .map(file -> ROOT.relativize(file).toString())
          .filter(name -> name.endsWith(".txt"))
          .map(name -> name.replace(".txt", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("binaries")
  void answersAsLlvmSymbolizerForEveryInstruction(String name) throws IOException {
    assertAnswers(name, "--obj", file(name), "--symbols", file("build-id/debug"));
  }

  private void assertAnswers(String name, Object... options) throws IOException {
    String reference = Files.readString(file(name + ".txt"));
    String addresses =
        reference.lines().filter(line -> line.startsWith("0x")).collect(joining("\n"));
    Object[] arguments = new Object[options.length + 1];
    arguments[0] = "symbolize";
    System.arraycopy(options, 0, arguments, 1, options.length);
    CliRun run = CliRun.withInput(home, addresses, arguments);
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).isEqualTo(reference.replaceAll("(?m)^0x.*\n", ""));
  }

  @Test
  void readsUniversalFilesAndBundles() throws IOException {
    assertAnswers("macho/shop", "--obj", file("universal/shop"), "--arch", "arm64");
    assertAnswers("macho/shop", "--obj", file("macho/shop.dSYM"));
    CliRun unsure = CliRun.of(home, "symbolize", "--obj", file("universal/shop"), "0x1");
    assertThat(unsure.status()).isEqualTo(2);
    assertThat(unsure.err()).contains("x86_64, arm64");
  }

  @Test
  void aPdbAnswersWithoutItsImage() throws IOException {
    Path pdb = copy("pe/shop.pdb", home.resolve("alone/shop.pdb"));
    assertThat(symbolize(pdb, "0x1037").out())
        .isEqualTo("shop::`anonymous namespace'::applyDiscount\nC:\\shop\\shop.cpp:35:0\n\n");
  }

  @Test
  void anExportEndsWhereItsUnwindEntryDoes() {
    CliRun run = symbolize(file("exports/shop.dll"), "0x180001099", "0x18000103a", "0x1800010c4");
    assertThat(run.out()).isEqualTo("run_shop\n??:0:0\n\n" + UNKNOWN + UNKNOWN);
    assertThat(run.err()).contains("no debug information");
  }

  @Test
  void aStrippedFunctionDoesNotTakeItsNeighboursName() throws IOException {
    Path macho = copy("macho/shop", home.resolve("alone/shop"));
    assertThat(symbolize(macho, "0x100000340").out()).isEqualTo(UNKNOWN);
    // The padding between checkout and run_shop.
    assertThat(symbolize(file("elf/gcc-dwarf5"), "0x32f").out()).startsWith("??\n");
  }

  @Test
  void readsTheSymbolsThatAStrippedFileKeepsPacked() {
    assertThat(symbolize(file("other/mini-debug-info"), "0x2c6").out())
        .startsWith("shop::(anonymous namespace)::applyDiscount(");
  }

  @Test
  void saysWhichCompanionIsMissingOrOfAnotherBuild() throws IOException {
    Path split = copy("dwo4/shop", home.resolve("split/shop"));
    copy("dwo5/shop.dwo", home.resolve("split/shop.dwo"));
    String address = Files.readString(file("dwo4/shop.txt")).lines().findFirst().orElseThrow();
    CliRun run = symbolize(split, address);
    assertThat(run.out()).contains("/project/shop.cpp:");
    assertThat(run.err()).contains("no shop.dwo or .dwp file of this build");

    Path stripped = copy("debuglink/shop", home.resolve("linked/shop"));
    copy("other/libstripped.so", home.resolve("linked/shop.debug"));
    assertThat(symbolize(stripped, "0x2c0").err()).contains("its checksum is not the one");
  }

  @Test
  void everyLineGetsOneAnswer() {
    String runShop = "run_shop\n/project/shop.cpp:50:47\n\n";
    String input = "\uFEFF0x330\r\n 816 \nnonsense\n\n0xffffffffffffffff\n0X330";
    assertThat(CliRun.withInput(home, input, "symbolize", "--obj", file("elf/gcc-dwarf5")).out())
        .isEqualTo(runShop + runShop + UNKNOWN + UNKNOWN + UNKNOWN + runShop);
  }

  @Test
  void refusesWhatItCannotUseWithTheReason() throws IOException {
    byte[] whole = Files.readAllBytes(file("elf/gcc-dwarf5"));
    Path cut = Files.write(home.resolve("cut"), Arrays.copyOf(whole, whole.length / 2));
    assertThat(symbolize(cut, "0x1").err()).contains("cut short");
    assertThat(symbolize(file("elf/gcc-dwarf5.txt"), "0x1").err()).contains("not an executable");
    Path wide =
        Files.writeString(home.resolve("a.sym"), "\uFEFFMODULE windows x86 0 a.pdb", UTF_16LE);
    assertThat(symbolize(wide, "0x1").err()).contains("UTF-16");
    assertThat(symbolize(home.resolve("absent"), "0x1").err()).contains("no such file");
    assertThat(symbolize(file("dwo5/shop.dwo"), "0x1").status()).isEqualTo(2);
  }

  @Test
  @Timeout(120)
  void answersBeforeItsInputEnds() throws IOException {
    var questions = new PipedOutputStream();
    var answers = new PipedInputStream();
    var out =
        new PrintStream(new BufferedOutputStream(new PipedOutputStream(answers)), false, UTF_8);
    var terminal =
        new Terminal(new PipedInputStream(questions), out, System.err, Folders.under(home), false);
    var status =
        CompletableFuture.supplyAsync(
            () ->
                Cli.run(
                    terminal, _ -> {}, "symbolize", "--obj", file("elf/gcc-dwarf5").toString()));
    questions.write("0x330\n".getBytes(UTF_8));
    questions.flush();
    assertThat(new BufferedReader(new InputStreamReader(answers, UTF_8)).readLine())
        .isEqualTo("run_shop");
    questions.close();
    assertThat(status.join()).isZero();
  }

  private CliRun symbolize(Path file, String... addresses) {
    return CliRun.withInput(home, String.join("\n", addresses), "symbolize", "--obj", file);
  }
}
