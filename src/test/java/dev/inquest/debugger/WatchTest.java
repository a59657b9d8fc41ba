package dev.inquest.debugger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Host;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Sandbox;
import dev.inquest.symbols.store.SymbolCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest {
  private static final String SOURCE =
      """
      #include <setjmp.h>
      #include <signal.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <unistd.h>
      static sigjmp_buf again;
      static void recover(int signal) { siglongjmp(again, 1); }
      static void give_up(int signal) { abort(); }
      void poke(volatile int *at) { *at = 1; }
      void spin(void) { for (;;) {} }
      int main(int argc, char **argv) {
        char line[99] = "";
        if (!strcmp(argv[1], "echo")) {
          fgets(line, sizeof line, stdin);
          printf("[%s] [%s] [%s] %d\\n", argv[2], getenv("GREETING"), line, access("probe.c", R_OK));
          return 7;
        }
        if (!strcmp(argv[1], "spin")) spin();
        if (!strcmp(argv[1], "handler")) signal(SIGSEGV, give_up);
        if (!strcmp(argv[1], "recover")) {
          signal(SIGSEGV, recover);
          for (volatile int i = 0; i < 6; i++) if (!sigsetjmp(again, 1)) poke(0);
          return 0;
        }
        printf("about to crash\\n");
        poke(0);
      }
      """;

  @TempDir static Path folder;

  private static Watch watch(String debugger, String way) throws IOException {
    return watch(debugger, Invocation.of("./probe", List.of(way)), null);
  }

  private static Watch watch(String debugger, Invocation command, Duration limit)
      throws IOException {
    Path program = RealTools.need(debugger, debugger + "-19");
    if (!Files.exists(folder.resolve("probe"))) {
      Files.writeString(folder.resolve("probe.c"), SOURCE);
      RealTools.run(folder, RealTools.need("gcc"), "-g", "probe.c", "-o", "probe");
    }
    return new Watch(command, folder, limit).under(List.of(Debugger.named(program.toString())));
  }

  private static Failure failure(Watched watched) {
    return watched
        .failure(new SymbolCache(folder.resolve("cache"), 1 << 30), Progress.NONE)
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aCrashGivesItsStackAndAllTheOutput(String debugger) throws IOException {
    Watched watched = watch(debugger, "crash").attended().run(folder, Progress.NONE);
    assertThat(watched.whyUnwatched()).isNull();
    assertThat(watched.exit().crash(Host.LINUX)).isEqualTo("SIGSEGV");
    assertThat(watched.exit().output()).isEqualTo("about to crash\n");
    assertThat(failure(watched).blamedFrame().function()).isEqualTo("poke");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void theFaultIsKeptAndNotTheAbortOfItsHandler(String debugger) throws IOException {
    Watched watched = watch(debugger, "handler").run(folder, Progress.NONE);
    assertThat(watched.exit().crash(Host.LINUX)).isEqualTo("SIGABRT");
    assertThat(failure(watched).blamedFrame().function()).isEqualTo("poke");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void faultsThatTheProgramSurvivesAreNoCrash(String debugger) throws IOException {
    Watched watched = watch(debugger, "recover").run(folder, Progress.NONE);
    assertThat(watched.exit().succeeded()).isTrue();
    assertThat(watched.dump()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aProgramPastItsLimitGivesASnapshot(String debugger) throws IOException {
    Watched watched =
        watch(debugger, Invocation.of("./probe", List.of("spin")), Duration.ofSeconds(2))
            .run(folder, Progress.NONE);
    assertThat(watched.exit().timedOut()).isTrue();
    assertThat(failure(watched).kind()).isEqualTo(Failure.Kind.HANG);
    assertThat(failure(watched).blamedFrame().function()).isEqualTo("spin");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void argumentsEnvironmentFolderAndInputArriveAsGiven(String debugger) throws IOException {
    String awkward = "a 'b' \"c\" $HOME `d`\n* é";
    Watched watched =
        watch(
                debugger,
                new Invocation(
                    "./probe", List.of("echo", awkward), Map.of("GREETING", awkward), null),
                null)
            .adjusting(launch -> launch.input("typed"))
            .run(folder, Progress.NONE);
    assertThat(watched.whyUnwatched()).isNull();
    assertThat(watched.exit().output())
        .isEqualTo("[%s] [%s] [typed] 0\n".formatted(awkward, awkward));
    assertThat(watched.exit().status()).isEqualTo(7);
  }

  @Test
  void inASandboxLldbIsPreferred() throws IOException {
    Assumptions.assumeTrue(Sandbox.whyNone().isEmpty(), "needs a sandbox");
    var both =
        Stream.of(RealTools.need("gdb"), RealTools.need("lldb", "lldb-19"))
            .map(program -> Debugger.named(program.toString()))
            .toList();
    Watched watched =
        watch("gdb", "crash")
            .under(both)
            .adjusting(launch -> launch.inside(Sandbox.writingTo(folder)))
            .run(folder, Progress.NONE);
    assertThat(watched.dump()).hasExtension("dmp");
    assertThat(failure(watched).blamedFrame().function()).isEqualTo("poke");
  }

  @Test
  void withoutAWorkingDebuggerTheProgramStillRuns() throws IOException {
    var broken = new Debugger(Debugger.Kind.GDB, RealTools.need("false"));
    Watched watched = watch("gdb", "crash").under(List.of(broken)).run(folder, Progress.NONE);
    assertThat(watched.exit().crash(Host.LINUX)).isEqualTo("SIGSEGV");
    assertThat(watched.whyUnwatched()).startsWith("gdb could not start it");
  }
}
