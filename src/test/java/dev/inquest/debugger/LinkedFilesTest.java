package dev.inquest.debugger;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inquest.RealTools;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.model.Case;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import dev.inquest.workbench.Inspection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Inquest follows no hint into /proc, as it follows none into a network share. So a debug file that
 * is named through /proc/self/root stands for one on a share, and variables show that it was read.
 */
@EnabledOnOs(OS.LINUX)
class LinkedFilesTest {
  private static final String BARRED = "/proc/self/root";
  private static final String SOURCE =
      """
      int total(int *price, int tax) { return *price + tax; }
      int main(void) { return total(0, 8); }
      """;

  @TempDir Path folder;
  private Path build;
  private Path program;

  @BeforeEach
  void makeFolders() throws IOException {
    assumeTrue(Sandbox.whyNone().isEmpty() || System.getenv("INQUEST_NEED_TOOLS") != null);
    build = Files.createDirectory(folder.toRealPath().resolve("build"));
    program = Files.createDirectory(build.resolveSibling("shipped")).resolve("shop");
    Files.writeString(build.resolve("shop.c"), SOURCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aSplitFileOnALocalDiskIsRead(String name) throws IOException {
    Path link = Files.createSymbolicLink(build.resolveSibling("link"), build);
    compile("-gsplit-dwarf", "-fdebug-prefix-map=" + build + "=" + link);
    assertThat(variables(debugger(name))).contains("tax = 8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aPackageBesideTheBinaryIsRead(String name) throws IOException {
    compile("-gsplit-dwarf", "-gdwarf-4");
    RealTools.run(build, RealTools.need("llvm-dwp-19"), "shop.dwo", "-o", program + ".dwp");
    Files.delete(build.resolve("shop.dwo"));
    assertThat(variables(debugger(name))).contains("tax = 8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aBarredSplitFileIsNotRead(String name) throws IOException {
    compileWithBarredFolder();
    assertThat(variables(debugger(name))).isEmpty();
    assertRefusedWithoutSandbox(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aDebugLinkDoesNotLeadOutOfTheFolder(String name) throws IOException {
    compile();
    Path objcopy = RealTools.need("objcopy");
    RealTools.run(build, objcopy, "--only-keep-debug", program, "hidden");
    var crc = new CRC32();
    crc.update(Files.readAllBytes(build.resolve("hidden")));
    byte[] path = ("../".repeat(build.getNameCount()) + BARRED + build + "/hidden").getBytes(UTF_8);
    var link = ByteBuffer.allocate(path.length / 4 * 4 + 8).order(LITTLE_ENDIAN);
    link.put(path).putInt(link.capacity() - 4, (int) crc.getValue());
    RealTools.run(build, objcopy, "--strip-debug", program);
    addSection(".gnu_debuglink", link.array());
    assertThat(variables(debugger(name))).isEmpty();
    assertRefusedWithoutSandbox(name);
  }

  /** gdb 13 reads none of a binary's DWARF unless it finds the file that dwz shared. */
  @ParameterizedTest
  @ValueSource(strings = {"", BARRED})
  void aDwzFileIsReadOnlyFromALocalDisk(String prefix) throws IOException {
    compile();
    RealTools.run(
        build, RealTools.need("gcc"), "-g", "shop.c", "-Wl,--build-id=0x61626364", "-o", "shared");
    addSection(".gnu_debugaltlink", (prefix + build + "/shared\0abcd").getBytes(UTF_8));
    if (prefix.isEmpty()) {
      assertThat(variables(debugger("gdb"))).contains("tax = 8");
    } else {
      assertThat(new LinkedFiles(List.of(program), Progress.NONE).readable()).isEmpty();
      assertRefusedWithoutSandbox("gdb");
      List<String> barred = variables(debugger("gdb"));
      Files.delete(build.resolve("shared"));
      assertThat(barred).as("as if the file were missing").isEqualTo(variables(debugger("gdb")));
    }
  }

  @Test
  void aDebuggerThatCannotRunInTheSandboxStillReadsLocalFiles() throws IOException {
    compile("-gsplit-dwarf");
    assertThat(variables(outsideSandboxOnly("gdb"))).contains("tax = 8");
  }

  @Test
  void aSymbolicLinkDoesNotHideABarredFolder() throws IOException {
    Path link = Files.createSymbolicLink(build.resolveSibling("link"), Path.of(BARRED + build));
    compile("-gsplit-dwarf", "-fdebug-prefix-map=" + build + "=" + link);
    var linked = new LinkedFiles(List.of(program), Progress.NONE);
    assertThat(linked.readable()).isEmpty();
    assertThat(linked.risk().orElseThrow()).contains(link + "/shop.dwo");
  }

  @Test
  void manySplitFilesAreShownAsTheirFolder() throws IOException {
    compile("-gsplit-dwarf");
    var programs = new ArrayList<Path>();
    for (int i = 0; i < 300; i++) {
      programs.add(Files.createLink(program.resolveSibling("p" + i), program));
      Files.createLink(program.resolveSibling("p" + i + ".dwp"), build.resolve("shop.dwo"));
    }
    assertThat(new LinkedFiles(programs, Progress.NONE).readable())
        .containsExactlyInAnyOrder(build, program.getParent());
  }

  private void compileWithBarredFolder() {
    compile("-gsplit-dwarf", "-fdebug-prefix-map=" + build + "=" + BARRED + build);
  }

  private void compile(String... options) {
    Path gcc = RealTools.need("gcc");
    var words = new ArrayList<Object>(List.of(gcc, "-g", "-c", "shop.c"));
    words.addAll(List.of(options));
    RealTools.run(build, words.toArray());
    RealTools.run(build, gcc, "shop.o", "-o", program);
  }

  private void addSection(String name, byte[] content) throws IOException {
    Files.write(build.resolve("section"), content);
    RealTools.run(build, RealTools.need("objcopy"), "--add-section", name + "=section", program);
  }

  private void assertRefusedWithoutSandbox(String name) throws IOException {
    Debugger debugger = outsideSandboxOnly(name);
    assertThatThrownBy(() -> variables(debugger))
        .hasMessageStartingWith(name + " was not started: it would look for")
        .hasMessageContaining(BARRED);
  }

  /** The real debugger, installed in a way that needs a file which the sandbox does not show. */
  private Debugger outsideSandboxOnly(String name) throws IOException {
    String script =
        "#!/bin/sh\ntest -e %s/shop.c && exec %s \"$@\"\n"
            .formatted(build, debugger(name).program());
    Path wrapper = Files.writeString(build.resolveSibling(name), script);
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    return Debugger.named(wrapper.toString());
  }

  private static Debugger debugger(String name) {
    return Debugger.named(RealTools.need(name, name + "-19").toString());
  }

  private List<String> variables(Debugger debugger) {
    Path home = folder.resolve("home");
    Path core = folder.resolve("core");
    if (!Files.exists(core)) {
      Watched watched =
          new Watch(Invocation.of(List.of(program.toString())), folder, null)
              .under(List.of(debugger("gdb")))
              .run(folder, Progress.NONE);
      assertThat(watched.dump().toFile().renameTo(core.toFile())).isTrue();
    }
    Case subject = DumpFixtures.open(home, core);
    try (var inspection =
        Inspection.open(
            DumpFixtures.workspace(home),
            subject,
            subject.analysis().failures().getFirst(),
            () -> List.of(debugger))) {
      return inspection.variables(0, 0, Progress.NONE).stream()
          .map(value -> value.name() + " = " + value.value())
          .toList();
    } catch (DumpSession.NoAnswer _) {
      return List.of();
    } catch (UserError e) {
      // gdb 16 refuses a binary whose split file is missing.
      if (e.getMessage().contains("DW_TAG_skeleton_unit")) {
        return List.of();
      }
      throw e;
    }
  }
}
