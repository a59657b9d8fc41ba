package dev.inquest.bisect.compiler.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestScriptTest {
  private static final String MARK = "isn't $(touch ran) `x` * \"%PATH%\"";

  @TempDir Path folder;

  @Test
  void acceptsOnlyWhatFailsOnTheBadVersionAndPassesOnTheGood() throws IOException {
    String sh = RealTools.need("sh").toString();
    var bad = List.of(sh, "-c", "cat \"$0\" >&2; exit 3");
    var good = List.of(sh, "-c", "! grep -q invalid \"$0\"");
    Path script =
        new TestScript(bad, 3, List.of(MARK), good, 5, "in.c")
            .write(Host.LINUX, Files.createDirectory(folder.resolve("it's here")));
    assertThat(accepts(script, "isn't")).isFalse();
    assertThat(accepts(script, MARK + " invalid")).isFalse();
    assertThat(accepts(script, "x " + MARK)).isTrue();
    assertThat(script.resolveSibling(TestScript.LATEST)).hasContent("x " + MARK);
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void keepsTheUsersTextOutOfAScriptForWindows() {
    var bad = List.of("C:\\100%\\opt.exe", "-passes=a<b>&c d");
    Map<String, String> files =
        new TestScript(bad, -1073741819, List.of(MARK), null, 5, "in.ll")
            .files(Host.WINDOWS, folder);
    assertThat(files.get("test.cmd"))
        .contains("\"C:\\100%%\\opt.exe\" \"@%~dp0bad.rsp\"", "==-1073741819")
        .doesNotContain("passes", "PATH");
    assertThat(files)
        .containsEntry("bad.rsp", "\"-passes=a<b>&c d\"")
        .containsEntry("mark0.txt", MARK + "\r\n");
  }

  @Test
  void cutsIrWithoutTouchingItsStrings() {
    String ir =
        """
        @s = constant [2 x i8] c"a;" ; text

        define void @"a rather long name; with a semicolon"(ptr noundef nonnull %p) #0 !dbg !1 {
          store i8 0, ptr %p, align 1, !tbaa !2
        }
        attributes #0 = { nounwind }
        !1 = !{}
        """;
    assertThat(IrText.functions(ir)).containsExactly("a rather long name; with a semicolon");
    assertThat(
            IrText.withShortNames(
                IrText.withoutComments(IrText.withoutHints(IrText.withoutMetadata(ir)))))
        .isEqualTo(
            """
            @s = constant [2 x i8] c"a;"
            define void @f0(ptr %p) {
              store i8 0, ptr %p, align 1
            }
            """);
  }

  private boolean accepts(Path script, String candidate) throws IOException {
    Files.writeString(folder.resolve("in.c"), candidate);
    return Processes.command(script.toString()).in(folder).run(Progress.NONE).succeeded();
  }
}
