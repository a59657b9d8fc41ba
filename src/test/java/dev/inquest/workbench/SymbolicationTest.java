package dev.inquest.workbench;

import static dev.inquest.symbols.Stacks.brief;
import static dev.inquest.symbols.Stacks.frames;
import static dev.inquest.symbols.SymbolFixtures.CRASH;
import static dev.inquest.symbols.SymbolFixtures.copy;
import static dev.inquest.symbols.SymbolFixtures.file;
import static dev.inquest.symbols.SymbolFixtures.identity;
import static dev.inquest.symbols.SymbolFixtures.sanitizerReport;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.model.Case;
import dev.inquest.model.Frame;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.ModuleStatus.State;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SymbolicationTest {
  private static final String WINDOWS_CRASH =
      """
      Stack dump:
      0.\tProgram arguments: shop.exe
      Exception Code: 0xC0000005
       #0 0x00007ff6000010b3 (D:\\bin\\shop.exe+0x10b3)
       #1 0x00007ff60000103f (D:\\bin\\shop.exe+0x103f)
       #2 0x00007ff60000101b (D:\\bin\\shop.exe+0x101b)
       #3 0x00007ff60000109e (D:\\bin\\shop.exe+0x109e)
      """;

  @TempDir Path home;

  private Workspace workspace() {
    return new Workspace(Folders.under(home.resolve("inquest")), Settings.DEFAULTS);
  }

  private Case read(String report, Path... symbols) {
    return new Intake(workspace()).withSymbols(List.of(symbols)).paste(report, Progress.NONE);
  }

  private static ModuleStatus status(Case subject) {
    return subject.modules().getFirst();
  }

  private static void assertUnnamed(Case subject, State state, String reason) {
    assertThat(brief(subject)).containsOnly("?");
    assertThat(status(subject).state()).isEqualTo(state);
    assertThat(status(subject).summary()).contains(reason);
  }

  @Test
  void aBuildIdFindsItsFileUnderAnyName() {
    Case named = read(sanitizerReport("/gone/till", true), file("elf"));
    assertThat(brief(named)).isEqualTo(CRASH);
    assertThat(frames(named)).extracting(Frame::naming).containsOnly(Frame.Naming.SYMBOLS);
    assertThat(frames(named)).extracting(Frame::inlined).startsWith(true, true, false, false);
    assertThat(status(named).state()).isEqualTo(State.MATCHED);
    assertThat(named.analysis().failures().getFirst().blame()).isZero();
  }

  @Test
  void aBuildIdFindsItsDebugFileInATreeAtAnyDepth() {
    assertThat(brief(read(sanitizerReport("/gone/till", true), file("build-id")))).isEqualTo(CRASH);
  }

  @Test
  void anotherBuildIsTurnedDown() {
    assertUnnamed(
        read(sanitizerReport("/gone/shop", true), file("other/shop")),
        State.REJECTED,
        "another build");
    assertUnnamed(
        read(sanitizerReport("/gone/shop", false), file("other/shop")),
        State.REJECTED,
        "another build");
  }

  @Test
  void withoutAnIdentityTheFittingBuildIsUsedAndMarked() throws IOException {
    copy("other/shop", home.resolve("tree/debug/shop"));
    copy("elf/gcc-dwarf5", home.resolve("tree/release/shop"));
    Case named = read(sanitizerReport("/gone/shop", false), home.resolve("tree"));
    assertThat(brief(named)).isEqualTo(CRASH);
    assertThat(frames(named))
        .extracting(Frame::naming)
        .containsOnly(Frame.Naming.UNCHECKED_SYMBOLS);
    assertThat(status(named).state()).isEqualTo(State.UNCHECKED);
    assertThat(status(named).trail()).anyMatch(line -> line.contains("4 of 4 return addresses"));
  }

  @Test
  void twoBuildsThatFitEquallyAreNotChosenBetween() throws IOException {
    copy("elf/gcc-dwarf4", home.resolve("tree/a/shop"));
    copy("elf/gcc-dwarf5", home.resolve("tree/b/shop"));
    assertUnnamed(
        read(sanitizerReport("/gone/shop", false), home.resolve("tree")),
        State.REJECTED,
        "equally fits another build");
  }

  @Test
  void theReportsOwnPathIsUsedOnlyIfItIsShownToFit() throws IOException {
    Path shop = copy("elf/gcc-dwarf5", home.resolve("right/shop"));
    assertThat(brief(read(sanitizerReport(shop, false)))).isEqualTo(CRASH);

    Path rebuilt = copy("other/shop", home.resolve("rebuilt/shop"));
    assertUnnamed(read(sanitizerReport(rebuilt, false)), State.REJECTED, "another build");
    assertUnnamed(read(sanitizerReport(rebuilt, true)), State.REJECTED, "another build");

    String oneFrame = sanitizerReport(shop, false).replaceAll(" +#[1-9].*\n", "");
    assertUnnamed(read(oneFrame), State.MISSING, "A local file may fit");
    assertThat(brief(read(oneFrame, shop))).isEqualTo(CRASH.subList(0, 3));
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPipeIsNeverOpened() {
    RealTools.run(home, RealTools.need("mkfifo"), "shop");
    assertUnnamed(read(sanitizerReport(home.resolve("shop"), true)), State.MISSING, "No binary");
    assertUnnamed(
        read(sanitizerReport("/gone/shop", true), home), State.REJECTED, "not a regular file");
  }

  @Test
  void aDamagedFileCostsOnlyItsModule() throws IOException {
    byte[] whole = Files.readAllBytes(file("elf/gcc-dwarf5"));
    Path cut = Files.write(home.resolve("libcut.so"), Arrays.copyOf(whole, 2000));
    String report =
        sanitizerReport("/gone/shop", true) + "    #5 0x7f0000000356  (/gone/libcut.so+0x356)\n";
    Case named = read(report, cut, file("elf/gcc-dwarf5"));
    assertThat(brief(named)).startsWith(CRASH.toArray(String[]::new)).endsWith("?");
    assertThat(named.modules().getLast().summary()).contains("libcut.so: cut short");
  }

  @Test
  void itCanBeRepeatedAndUndone() throws IOException {
    String report = sanitizerReport("/gone/shop", false);
    Path shop = copy("elf/gcc-dwarf5", home.resolve("shop"));
    Case named = read(report, shop);
    assertThat(Symbolication.run(workspace(), named, Progress.NONE)).isEqualTo(named);
    assertThat(Symbolication.withPaths(workspace(), named, List.of(), Progress.NONE).analysis())
        .isEqualTo(read(report).analysis());

    Case moved = named.withSymbolPaths(List.of(home.resolve("gone").toString()));
    assertThat(brief(Symbolication.run(workspace(), moved, Progress.NONE))).isEqualTo(CRASH);
  }

  @Test
  void aModuleIsPlacedByItsNamedFrames() throws IOException {
    String report =
        """
        Stack dump:
        0.\tProgram arguments: shop
        Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH):
        0  shop 0x00005555000002c6
        1  shop 0x000055550000031a shop::checkout(shop::Item*, shop::Item*, int) + 26
        2  shop 0x0000555500000357 run_shop + 39
        """;
    Case named = read(report, copy("elf/gcc-dwarf5", home.resolve("shop")));
    assertThat(brief(named)).isEqualTo(CRASH.subList(3, 6));
    assertThat(frames(named).getFirst().offset()).isEqualTo(0x2c6);
    assertThat(status(read(report, file("other/shop"))).state()).isEqualTo(State.REJECTED);
  }

  @Test
  void windowsOffsetsResolveFromThePdbOrElseTheExports() throws IOException {
    List<String> wanted = CRASH.subList(0, 6);
    assertThat(brief(read(WINDOWS_CRASH, file("pe/shop.exe")))).isEqualTo(wanted);
    assertThat(brief(read(WINDOWS_CRASH, copy("pe/shop.pdb", home.resolve("shop.pdb")))))
        .isEqualTo(wanted);
    assertThat(brief(read(WINDOWS_CRASH.replace(".exe", ".dll"), file("exports"))))
        .containsExactly("?", "?", "checkout", "run_shop");
  }

  @Test
  void aPdbOfAnotherBuildIsNotUsedWithTheImage() throws IOException {
    Path image = copy("pe/shop.exe", home.resolve("mixed/shop.exe"));
    copy("pe32/shop.pdb", home.resolve("mixed/shop.pdb"));
    Case named = read(WINDOWS_CRASH, image);
    assertThat(brief(named)).containsOnly("?");
    assertThat(status(named).trail())
        .anyMatch(line -> line.contains("shop.pdb: it is another build"));
  }

  @Test
  void aDumpThatNamesNoPdbAsksForTheExecutable() throws IOException {
    Path dump = Files.copy(DumpFixtures.SHOP.resolve("shop.dmp"), home.resolve("shop.dmp"));
    var intake =
        new Intake(workspace()).withSymbols(List.of(DumpFixtures.SHOP.resolve("shop.pdb")));
    Case alone = intake.open(List.of(dump), Progress.NONE);
    assertUnnamed(alone, State.REJECTED, "add the executable");
    Case both = intake.add(alone, List.of(DumpFixtures.SHOP.resolve("shop.exe")), Progress.NONE);
    assertThat(brief(both)).startsWith(CRASH.subList(0, 6).toArray(String[]::new));
  }

  @Test
  void aLocalStoreIsSearchedInAnyLetterCaseAndWithTwoTiers() throws IOException {
    String key = "sh/shop.pdb/" + identity("pe/shop.exe").debugId() + "/shop.pdb";
    copy("pe/shop.pdb", home.resolve("store").resolve(key.toLowerCase(Locale.ROOT)));
    Files.createFile(home.resolve("store/index2.txt"));
    Files.createDirectory(home.resolve("store/000Admin"));
    Path image = copy("pe/shop.exe", home.resolve("alone/shop.exe"));
    assertThat(brief(read(WINDOWS_CRASH, image, home.resolve("store"))))
        .isEqualTo(CRASH.subList(0, 6));
  }

  @Test
  void anAppleReportIsMatchedToItsSliceOfADsymByUuid() {
    String report =
        """
        Process:               shop [7]
        Exception Type:        EXC_BAD_ACCESS (SIGSEGV)

        Thread 0 Crashed:
        0   shop     0x0000000104000344 0x104000000 + 836

        Binary Images:
        0x104000000 - 0x104003fff shop arm64 <UUID> /Applications/Shop.app/shop
        """;
    Case named =
        read(
            report.replace("UUID", String.valueOf(identity("macho/shop").codeId())),
            file("universal/shop.dSYM"));
    assertThat(brief(named)).containsExactly("checkout shop.cpp:42");
    assertThat(status(named).state()).isEqualTo(State.MATCHED);
  }

  @Test
  void aRealSanitizerReportResolves() throws IOException {
    Files.writeString(
        home.resolve("freed.c"),
        """
        #include <stdlib.h>
        __attribute__((noinline)) int peek(int *p) {
          return *p;
        }
        int main(void) {
          int *p = malloc(4);
          free(p);
          return peek(p);
        }
        """);
    RealTools.run(
        home,
        RealTools.need("gcc"),
        "-g",
        "-w",
        "-fsanitize=address",
        "-no-pie",
        "freed.c",
        "-o",
        "freed");
    String report =
        Processes.command(List.of(home.resolve("freed").toString()))
            .with("ASAN_OPTIONS", "symbolize=0")
            .run(Progress.NONE)
            .output();
    Case named = read(report, home.resolve("freed"));
    assertThat(brief(named)).startsWith("peek freed.c:3", "main freed.c:8");
    assertThat(named.analysis().failures().getFirst().stacks().get(1).frames())
        .anyMatch(
            frame -> frame.location() != null && frame.location().brief().equals("freed.c:7"));
  }

  @Test
  void aRealClangCrashIsOfferedTheInstalledFiles() throws IOException {
    Files.writeString(home.resolve("crash.c"), "#pragma clang __debug parser_crash\n");
    var command =
        List.of(RealTools.need("clang-19").toString(), "-fno-crash-diagnostics", "-c", "crash.c");
    Case pasted =
        read(
            Processes.command(command)
                .in(home)
                .with("LLVM_DISABLE_SYMBOLIZATION", "1")
                .run(Progress.NONE)
                .output());
    assertThat(frames(pasted)).extracting(Frame::naming).containsOnly(Frame.Naming.REPORTED);
    List<String> offers =
        pasted.modules().stream().map(ModuleStatus::file).filter(Objects::nonNull).toList();
    assertThat(offers).anyMatch(offer -> offer.contains("libLLVM"));
    Case named = Symbolication.withPaths(workspace(), pasted, offers, Progress.NONE);
    assertThat(named.modules())
        .filteredOn(status -> status.file() != null)
        .extracting(ModuleStatus::state)
        .containsOnly(State.UNCHECKED);
    assertThat(brief(named)).contains("ParseDirectDeclarator");
  }
}
