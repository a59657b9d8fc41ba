package dev.inquest.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.ir.IrDiff.Change;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.platform.Progress;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

public class IrModuleTest {
  public static final String TEXT =
      """
      @count = global i32 0
      define i32 @_ZN4shop5totalEi(i32 %n) #0 !dbg !2 {
        %1 = icmp eq i32 %n, 0, !dbg !3
          #dbg_value(i32 %n, !5, !DIExpression(), !3)
        br i1 %1, label %done, label %loop

      loop:                 ; preds = %loop
        %2 = load i32, ptr @count, !dbg !4
        %3 = sub i32 %2, %n
        switch i32 %3, label %loop [
          i32 7, label %done
        ]
      done:
        ret i32 %n
      }
      define void @"other one"(i32 %n) {
        store i32 %n, ptr @count
        ret void
      }
      !1 = !DIFile(filename: "shop.c", directory: "/src")
      !2 = distinct !DISubprogram(name: "total", file: !1, line: 3)
      !3 = !DILocation(line: 4, column: 9, scope: !2)
      !4 = !DILocation(line: 20, column: 2, scope: !2, inlinedAt: !3)
      """;

  private static final String MACHINE_CODE =
      """
      # Machine code for function drift: NoPHIs, TracksLiveness
      0B\tbb.0.entry:
      \t  successors: %bb.1(0x40000000), %bb.2(0x40000000)
      \t  liveins: $w0
      16B\t  %0:gpr32 = COPY $w0
      32B\tbb.1 (%ir-block.3):
      \t  successors: %bb.2
      48B\t  %1:gpr32 = ADDWrr %0:gpr32, killed $w9
      64B\tbb.2.exit:
      80B\t  %2:gpr32 = PHI %0:gpr32, %bb.0, %1:gpr32, %bb.1
      # End machine code for function drift.
      """;

  private final IrModule module = IrModule.of(TEXT);

  private static References references(IrModule module, int line, String text) {
    return References.of(
        module,
        line,
        module.tokens(line).stream().filter(t -> t.text().equals(text)).findFirst().orElseThrow());
  }

  private static List<String> edges(IrModule module) {
    ControlFlow flow = ControlFlow.of(module, module.functions().getFirst());
    return flow.edges().stream()
        .map(
            e ->
                (flow.blocks().get(e.from()).label()
                        + ">"
                        + flow.blocks().get(e.to()).label()
                        + " "
                        + e.condition())
                    .strip())
        .toList();
  }

  @Test
  void findsFunctionsWhateverTheLineEnds() {
    assertThat(IrModule.of(TEXT.replace("\n", " \r\n")).functions())
        .isEqualTo(module.functions())
        .containsExactly(
            new IrFunction("_ZN4shop5totalEi", 1, 14, false),
            new IrFunction("other one", 15, 18, false));
  }

  @Test
  void findsLocalsInTheirFunctionAndGlobalsEverywhere() {
    assertThat(references(module, 8, "%n"))
        .returns(1, r -> r.definition().getAsInt())
        .returns(List.of(2, 3, 8, 13), References::uses);
    assertThat(references(module, 4, "%done"))
        .returns(12, r -> r.definition().getAsInt())
        .returns(List.of(4, 10), References::uses);
    assertThat(references(module, 7, "@count"))
        .returns(0, r -> r.definition().getAsInt())
        .returns(List.of(7, 16), References::uses);
    assertThat(references(module, 7, "!4").definition()).hasValue(22);
  }

  @Test
  void hidesDebugInfoAndFollowsItToTheSource() {
    IrListing listing = IrListing.of(module, false);
    assertThat(
            IntStream.range(0, listing.size())
                .boxed()
                .flatMap(row -> listing.pieces(row, name -> name).stream()))
        .noneMatch(piece -> piece.text().contains("dbg") || piece.text().contains("!DI"));
    assertThat(DebugInfo.source(module, 7))
        .containsExactly(new Location("/src/shop.c", 20, 2), new Location("/src/shop.c", 4, 9));
    assertThat(DebugInfo.source(module, 1)).containsExactly(new Location("/src/shop.c", 3, null));
  }

  @Test
  void followsBranchesAndSwitches() {
    assertThat(edges(module))
        .containsExactly("entry>done true", "entry>loop false", "loop>loop default", "loop>done 7");
  }

  @Test
  void readsMachineCode() {
    IrModule machine = IrModule.of(MACHINE_CODE);
    assertThat(machine.functions()).containsExactly(new IrFunction("drift", 0, 10, true));
    assertThat(edges(machine))
        .containsExactly("bb.0.entry>bb.1", "bb.0.entry>bb.2.exit", "bb.1>bb.2.exit");
    assertThat(references(machine, 7, "%0").definition()).hasValue(4);
  }

  @Test
  void laysBlocksOutFromTheEntryDown() {
    GraphLayout layout =
        GraphLayout.of(ControlFlow.of(module, module.functions().getFirst()), _ -> 40, 20, _ -> 10);
    assertThat(layout.blocks())
        .map(GraphLayout.Box::y)
        .hasSize(3)
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(layout.edges()).hasSize(4);
  }

  @Test
  void findsTheVerifiersInstructionDespiteOtherNumbers() {
    Failure failure =
        Failure.builder(Failure.Kind.COMPILER_CRASH)
            .ir(List.of(new Excerpt("  %17 = load i32, ptr @count, !dbg !99", null)))
            .build();
    assertThat(RejectedInstructions.lines(module, failure)).containsExactly(7);
  }

  @Test
  void renumberingIsNoChangeButSwappedOperandsAre() {
    String renumbered =
        TEXT.replace("%3", "%4")
            .replace("%2", "%3")
            .replace("!dbg !4", "!dbg !3")
            .replace("#0", "#5");
    assertThat(changes(renumbered)).isEmpty();
    assertThat(changes(TEXT.replace("switch i32 %3", "switch i32 %2")))
        .extracting(IrDiff.Row::change, IrDiff.Row::line)
        .containsExactly(tuple(Change.REMOVED, 9), tuple(Change.ADDED, 9));
  }

  @Test
  void aFunctionThatInliningBlewUpIsShownAsReplaced() {
    String function = "define void @f() {\n%s  ret void\n}\n";
    IrModule before = IrModule.of(function.formatted("  call void @g()\n"));
    IrModule after = IrModule.of(function.formatted("  fence acquire\n".repeat(100_000)));
    assertThat(
            IrDiff.of(before, after, Progress.NONE).stream()
                .filter(row -> row.change() == Change.KEPT))
        .hasSize(3);
  }

  private List<IrDiff.Row> changes(String after) {
    return IrDiff.of(module, IrModule.of(after), Progress.NONE).stream()
        .filter(row -> row.change() != Change.KEPT)
        .toList();
  }

  @Provide
  Arbitrary<String> scrambled() {
    return Arbitraries.of(
            (TEXT + MACHINE_CODE + "name: x\n; <label>:4:").splitWithDelimiters("[ \n]", -1))
        .list()
        .ofMaxSize(80)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 300)
  void anyTextCanBeReadAndNavigated(@ForAll("scrambled") String text) {
    IrModule odd = IrModule.of(text);
    for (int line = 0; line < odd.lineCount(); line++) {
      assertThat(odd.tokens(line).stream().map(IrToken::text).collect(Collectors.joining()))
          .isEqualTo(odd.line(line));
      assertThat(DebugInfo.source(odd, line)).hasSizeLessThan(100);
      for (IrToken token : odd.tokens(line).stream().filter(IrToken::isReference).toList()) {
        assertThat(References.of(odd, line, token).uses()).isSorted();
      }
    }
    odd.functions()
        .forEach(
            function ->
                assertThat(ControlFlow.of(odd, function).blocks())
                    .allMatch(b -> b.last() <= function.last()));
    assertThat(IrDiff.of(odd, IrModule.of(text), Progress.NONE)).isEmpty();
    assertThat(IrDiff.of(odd, module, Progress.NONE)).isNotEmpty();
  }
}
