package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.RealTools;
import dev.inquest.binary.Bytes;
import dev.inquest.debugger.Debugger;
import dev.inquest.debugger.DumpSession;
import dev.inquest.debugger.Value;
import dev.inquest.debugger.Watch;
import dev.inquest.debugger.Watched;
import dev.inquest.dump.Causes;
import dev.inquest.dump.Causes.Build;
import dev.inquest.dump.Dump;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.dump.DumpedProcess;
import dev.inquest.dump.code.MachineState;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.Variable;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class InspectionTest {
  @TempDir static Path home;

  private static Debugger debugger(String name) {
    return Debugger.named(RealTools.need(name, name + "-19").toString());
  }

  private static Inspection open(Case subject, Debugger... debuggers) {
    return Inspection.open(
        DumpFixtures.workspace(home),
        subject,
        subject.analysis().failures().getFirst(),
        () -> List.of(debuggers));
  }

  private static Value named(List<Value> values, String name) {
    return values.stream()
        .filter(value -> value.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not in " + values));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void argumentsPartsExpressionsAndMemory(String name, @TempDir Path folder) throws IOException {
    Path core =
        Files.copy(Causes.core(Build.LIBCXX, "null-field"), folder.resolve("a 'core' of mine"));
    try (var inspection = open(DumpFixtures.open(home, core), debugger(name))) {
      assertThat(named(inspection.variables(0, 0, Progress.NONE), "amount").value())
          .isEqualTo("42");
      Value account = named(inspection.variables(0, 1, Progress.NONE), "account");
      assertThat(account.argument()).isTrue();
      assertThat(account.value()).contains("Ada");
      assertThat(named(inspection.parts(account, Progress.NONE), "id").value()).isEqualTo("7");
      assertThat(inspection.memory(account.address(), 2)).containsExactly(7, 0);
      assertThat(inspection.evaluate(0, 1, "amount * 2 + account.id", Progress.NONE).value())
          .isEqualTo("77");
      assertThatThrownBy(() -> inspection.evaluate(0, 1, "nothing_here", Progress.NONE))
          .isInstanceOf(UserError.class)
          .hasMessageContaining("nothing_here");
      assertThat(inspection.debuggerCommand(0, 1, Progress.NONE))
          .startsWith(name)
          .containsPattern("frame (select )?1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void eachTurnOfARecursionHasItsOwnVariables(String name) {
    try (var inspection =
        open(DumpFixtures.open(home, Causes.core(Build.LIBCXX, "recursion")), debugger(name))) {
      assertThat(
              inspection.withVariables(Progress.NONE).frames().stream()
                  .flatMap(frame -> frame.variables().stream())
                  .filter(variable -> variable.name().equals("depth")))
          .extracting(Variable::value)
          .containsExactly("0", "1", "2", "3");
    }
  }

  /** GCC splits this main in two, and lldb then looks for its frame in the wrong place. */
  @ParameterizedTest
  @ValueSource(strings = {"gdb", "lldb"})
  void aFunctionWithAColdPartGivesTrueValues(String name) {
    try (var inspection =
        open(DumpFixtures.open(home, Causes.core(Build.GCC, "divide")), debugger(name))) {
      assertThat(named(inspection.variables(0, 1, Progress.NONE), "way").value())
          .isEqualTo("\"divide\"");
    }
  }

  @Test
  void aWindowsMinidumpShowsItsArgumentsAndItsInstruction() {
    try (var inspection =
        open(
            DumpFixtures.open(home, DumpFixtures.SHOP.resolve("shop.dmp")),
            debugger("gdb"),
            debugger("lldb"))) {
      assertThat(inspection.state(0, 0).orElseThrow().code())
          .filteredOn(MachineState.Line::current)
          .extracting(MachineState.Line::text)
          .containsExactly("mov ecx, [rcx]");
      Value item = named(inspection.variables(0, 0, Progress.NONE), "item");
      assertThat(item.address()).isZero();
      assertThat(item.type()).isEqualTo("shop::Item *");
      assertThat(named(inspection.variables(0, 2, Progress.NONE), "tax").value()).isEqualTo("8");
      assertThat(named(inspection.variables(0, 3, Progress.NONE), "percent").value())
          .isEqualTo("1");
      assertThat(inspection.evaluate(0, 4, "basket.items[0]->price", Progress.NONE).value())
          .isEqualTo("40");
    }
  }

  @Test
  void aScriptBesideTheBinaryIsNotLoaded(@TempDir Path folder) throws IOException {
    Path program = Files.copy(Causes.program(Build.GCC), folder.resolve("shipped"));
    Path mark = folder.resolve("ran");
    Files.writeString(folder.resolve("shipped-gdb.py"), "open('" + mark + "', 'w')");
    Watched watched =
        new Watch(Invocation.of(List.of(program.toString(), "divide")), folder, null)
            .under(List.of(debugger("gdb")))
            .run(folder, Progress.NONE);
    try (var inspection = open(DumpFixtures.open(home, watched.dump()), debugger("gdb"))) {
      assertThat(named(inspection.variables(0, 0, Progress.NONE), "parts").value()).isEqualTo("0");
    }
    assertThat(mark).doesNotExist();
  }

  @Test
  void withoutADebuggerItSaysWhatToInstall() {
    try (var inspection = open(DumpFixtures.open(home, DumpFixtures.SHOP.resolve("shop.dmp")))) {
      assertThatThrownBy(() -> inspection.variables(0, 0, Progress.NONE))
          .hasMessageContaining("Install lldb");
      assertThat(inspection.state(0, 0)).isPresent();
    }
  }

  @ParameterizedTest
  @CsvSource({"exec sleep 987, gave no answer", "kill -SEGV $$, ended before it answered"})
  void aDebuggerThatHangsOrDiesIsEnded(String script, String message, @TempDir Path folder)
      throws IOException {
    Path broken = Files.writeString(folder.resolve("lldb"), "#!/bin/sh\n" + script + "\n");
    assertThat(broken.toFile().setExecutable(true)).isTrue();
    Path file = DumpFixtures.SHOP.resolve("shop.dmp");
    Failure failure = DumpFixtures.failure(home, file);
    var finder =
        Symbolication.finder(
            DumpFixtures.workspace(home), List.of(DumpFixtures.SHOP), List.of(), Progress.NONE);
    DumpedProcess process = Dump.of(Bytes.map(file)).with(finder, Progress.NONE);
    Duration patience = Duration.ofSeconds(script.contains("sleep") ? 1 : 60);
    try (var session =
        new DumpSession(
            Debugger.named(broken.toString()), file, process, failure, finder, folder, patience)) {
      assertThatThrownBy(() -> session.variables(failure.stacks().getFirst(), 0, Progress.NONE))
          .hasMessageContaining(message);
    }
    assertThat(ProcessHandle.current().descendants())
        .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 987"));
  }
}
