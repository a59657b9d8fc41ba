package dev.inquest.bisect.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.history.CommitGraph;
import dev.inquest.history.GitRepository;
import dev.inquest.history.ScratchRepository;
import dev.inquest.model.commits.Investigated;
import dev.inquest.model.search.Suspect;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankingTest {
  @TempDir Path temp;
  private ScratchRepository repository;
  private Investigated investigated = Investigated.NOTHING;

  @BeforeEach
  void makeRepository() {
    repository = new ScratchRepository(temp.resolve("repository"));
  }

  private Suspect top(String crash) {
    repository.filler(5);
    try (var git = GitRepository.open(repository.folder)) {
      var graph =
          CommitGraph.between(
              git, repository.first(), repository.last(), CommitGraph.Follow.ALL_PARENTS);
      var failures = Triage.read(Document.of("crash", crash), Progress.NONE).failures();
      var ranking =
          Ranking.of(
              git,
              graph,
              repository.last(),
              failures,
              crash,
              investigated,
              List.of(),
              Progress.NONE);
      assertThat(Arrays.stream(ranking.weights())).allMatch(weight -> weight > 0);
      assertThat(Arrays.stream(ranking.weights()).sum()).isBetween(0.999, 1.001);
      return ranking.suspects().getFirst();
    }
  }

  private static void assertIs(Suspect suspect, String hash, String reason) {
    assertThat(suspect.commit().hash()).as(suspect.toString()).isEqualTo(hash);
    assertThat(suspect.reason()).contains(reason);
  }

  @Test
  void movingAndIndentingALineDoNotTakeItsBlame() {
    repository.write("lib/table.c", "int\nlookup(int *rows, int i)\n{\n  return 0;\n}\n").filler(3);
    String culprit =
        repository.replace("lib/table.c", "return 0", "return rows[i]").commit("Index");
    repository.replace("lib/table.c", "  return rows[i]", "\treturn rows [i]").commit("Reformat");
    repository.move("lib/table.c", "src/core/table.c").commit("Move");
    assertIs(
        top(
"""
#0  0x000055555555513d in lookup (rows=0x0, i=1) at ../src/core/table.c:4
#1  0x0000555555555150 in main () at main.c:2
"""),
        culprit,
        "wrote table.c:4");
  }

  /** Two later commits change more of the caller, and the culprit only its call. */
  private String historyWithAChangedCall() {
    repository
        .write("lib/store.c", "int store_get(int key)\n{\n  return rows[key];\n}\n")
        .write(
            "lib/serve.c",
            "int serve(int key)\n{\n  int one = 1;\n"
                + "  tick();\n".repeat(30)
                + "  return store_get(key);\n}\n")
        .filler(3);
    String culprit = repository.replace("lib/serve.c", "get(key)", "get(key + 1)").commit("Next");
    repository
        .replace("lib/serve.c", "one = 1;", "one = 2;\n  log(one);\n  log(key);")
        .commit("Log");
    return culprit;
  }

  @Test
  void aFrameWithNoLineIsWhereItCallsTheNextOne() {
    String culprit = historyWithAChangedCall();
    assertIs(
        top(
"""
#0  0x000055555555513d in store_get ()
#1  0x0000555555555150 in serve ()
"""),
        culprit,
        "wrote the call at serve.c:36");
  }

  @Test
  void soIsAFrameWhoseLineIsThatOfAnotherVersion() {
    String culprit = historyWithAChangedCall();
    assertIs(
        top(
"""
#0  0x000055555555513d in store_get (key=9) at lib/store.c:3
#1  0x0000555555555150 in serve (key=8) at lib/serve.c:4
"""),
        culprit,
        "wrote the call at serve.c:36");
  }

  @Test
  void findsTheLineOfAFunctionThatAMacroDefines() {
    repository
        .write(
            "cli.c",
"""
COMMAND(show_route, "route")
{
  return table->size;
}
COMMAND(show_peer, "peer")
{
  return 0;
}
""")
        .filler(2);
    String culprit = repository.replace("cli.c", "table->size", "table->next->size").commit("Next");
    repository.replace("cli.c", "return 0", "return 1").commit("Peer");
    assertIs(
        top(
"""
#0  0x000055555555513d in show_route_body (argc=1) at cli.c:3
#1  0x0000555555555150 in main () at main.c:2
"""),
        culprit,
        "wrote cli.c:3; changes show_route");
  }

  @Test
  void usesANameThatTheReportHasBesideItsStack() {
    repository.write("a.c", "int read_header(void) {\n  return 1;\n}\n").filler(2);
    String culprit = repository.replace("a.c", "1", "2").commit("Header");
    assertIs(
        top(
"""
read_header: short file
#0  0x000055555555513d in finish (n=1) at b.c:3
#1  0x0000555555555150 in main () at main.c:2
"""),
        culprit,
        "changes read_header");
  }

  @Test
  void recentCommitsAreLikelierCulpritsButNotLikelierFixes() {
    for (int i = 0; i < 30; i++) {
      repository.write("a.c", "int a = " + i + ";\n").commit("Set");
    }
    try (var git = GitRepository.open(repository.folder)) {
      var graph =
          CommitGraph.between(
              git, repository.first(), repository.last(), CommitGraph.Follow.ALL_PARENTS);
      Function<String, Ranking> failingAt =
          end ->
              Ranking.of(
                  git, graph, end, List.of(), "It broke.", investigated, List.of(), Progress.NONE);
      Ranking culprits = failingAt.apply(repository.last());
      assertThat(culprits.weight(graph.tip())).isGreaterThan(1.5 * culprits.weight(1));
      Ranking fixes = failingAt.apply(repository.first());
      assertThat(fixes.weight(graph.tip())).isEqualTo(fixes.weight(1));
    }
  }

  @Test
  void findsAMethodWithACommonNameByItsClass() {
    for (int i = 0; i < 20; i++) {
      repository.write(
          "lib/Pass" + i + ".cpp", "bool Pass" + i + "::run(Function &F) {\n  return false;\n}\n");
    }
    repository.filler(1);
    String culprit = repository.replace("lib/Pass7.cpp", "false", "split(F)").commit("Split");
    repository.replace("lib/Pass8.cpp", "false", "merge(F) ||\n    other(F)").commit("Merge");
    assertIs(
        top(
"""
Stack dump:
#0 0x00007f0000001000 llvm::Pass7::run(llvm::Function&) (/usr/bin/opt+0x1000)
#1 0x00007f0000002000 main (/usr/bin/opt+0x2000)
"""),
        culprit,
        "changes run");
  }

  @Test
  void usesThePlaceOfAPanicThatHasNoStack() {
    String file = "compiler/rustc_ty/src/layout.rs";
    repository
        .write(
            file,
"""
impl Cx {
    pub(crate) fn size(&self) -> u64 {
        let n = 1;
        self.get(n).unwrap()
    }

    fn align(&self) -> u64 {
        8
    }
}
""")
        .filler(2);
    String culprit = repository.replace(file, "n = 1", "n = 2").commit("Size");
    repository.replace(file, "8", "16").commit("Align");
    assertIs(
        top(
            "thread 'rustc' panicked at "
                + file
                + ":4:21:\ncalled `Option::unwrap()` on a `None` value\n"),
        culprit,
        "layout.rs:4");
  }

  @Test
  void usesThePassOfACrashThatHasNoStack() {
    repository
        .write("lib/LoopVectorize.cpp", "int a;\n")
        .write("lib/Inliner.cpp", "int a;\n")
        .filler(2);
    String culprit = repository.write("lib/LoopVectorize.cpp", "int b;\n").commit("Vectorize");
    repository.write("lib/Inliner.cpp", "int b;\n").commit("Inline");
    assertIs(
        top(
"""
Stack dump:
0.\tProgram arguments: opt -O2 a.ll
1.\tRunning pass \"loop-vectorize<no-interleave>\" on function \"f\"
"""),
        culprit,
        "LoopVectorize.cpp");
  }

  @Test
  void findsWhoRemovedASymbol() {
    repository
        .write("a.cpp", "void kept() {\n}\nInfo getPluginInfo() {\n  return {};\n}\n")
        .write("b.cpp", "auto info = getPluginInfo();\n")
        .filler(2);
    String culprit = repository.write("a.cpp", "void kept() {\n}\n").commit("Remove");
    repository.write("a.cpp", "void kept() {\n  more();\n}\n").commit("Extend");
    assertIs(
        top(
"""
ld.lld: error: undefined symbol: getPluginInfo()
>>> referenced by b.cpp
"""),
        culprit,
        "adds or removes getPluginInfo");
  }

  @Test
  void usesTheNamesInAReportThatHoldsNoFailure() {
    repository.write("a.c", "int read_header(void) {\n  return 1;\n}\n").filler(2);
    String culprit = repository.replace("a.c", "1", "2").commit("Header");
    assertIs(
        top("Since last week read_header gives up on my files.\n"), culprit, "changes read_header");
  }

  /** Many commits that change code, so that a word in one of them is rare. */
  private void otherWork(int commits) {
    for (int i = 0; i < commits; i++) {
      repository.write("lib/Other" + i % 5 + ".cpp", "int other = " + i + ";\n").commit("Work");
    }
  }

  @Test
  void findsTheLineThatPrintsAMessage() {
    repository.write(
        "lib/Widen.cpp",
        """
        void widen(int lanes) {
          int width = lanes;
          if (width == 0)
            fail("Cannot split a vector with no lanes left");
        }
        """);
    otherWork(5);
    String culprit = repository.replace("lib/Widen.cpp", "= lanes", "= lanes / 2").commit("Halve");
    otherWork(10);
    assertIs(
        top("It says: Cannot split a vector\nwith no lanes left\n"), culprit, "near Widen.cpp:4");
  }

  @Test
  void knowsAnIntrinsicByTableGensSpelling() {
    repository.write("include/Intrinsics.td", "def int_arm_get_fpscr : Pure;\n");
    otherWork(5);
    String culprit = repository.replace("include/Intrinsics.td", "Pure", "Reads").commit("Order");
    otherWork(20);
    assertIs(top("LLVM ERROR: Cannot select: intrinsic %llvm.arm.get.fpscr\n"), culprit, "arm");
  }

  @Test
  void findsWhoChangedACallOfTheFunctionThatAsserts() {
    for (int i = 0; i < 20; i++) {
      repository.write(
          "lib/User" + i + ".cpp", "void use() {\n  block->removeSuccessor(next);\n}\n");
    }
    otherWork(5);
    String culprit = repository.replace("lib/User7.cpp", "(next)", "(last)").commit("Last");
    for (int i = 0; i < 20; i++) {
      repository.replace("lib/User" + i + ".cpp", "use()", "use(int)").commit("Widen");
    }
    assertIs(
        top(
            "llc: Block.cpp:9: void llvm::Block::removeSuccessor(Block *): Assertion `found'"
                + " failed.\n"),
        culprit,
        "changes a use of removeSuccessor");
  }

  @Test
  void usesThePassThatAnInvestigationBlames() {
    repository.write("lib/HotColdSplitting.cpp", "int a;\n").write("lib/Verifier.cpp", "int a;\n");
    otherWork(5);
    String culprit = repository.write("lib/HotColdSplitting.cpp", "int b;\n").commit("One");
    repository.write("lib/Verifier.cpp", "int b;\n").commit("Two");
    investigated = new Investigated("HotColdSplittingPass", List.of(), "");
    assertIs(
        top("Stack dump:\n0.\tRunning pass \"verifier\" on function \"f\"\n"),
        culprit,
        "HotColdSplitting.cpp");
  }

  @Test
  void usesTheOpcodesOfAReducedInputThatACommitsTestHasToo() {
    otherWork(5);
    String culprit =
        repository
            .write("lib/Fold.cpp", "int a;\n")
            .write("test/fold/new.ll", "%r = call half @llvm.lround.f16(half %x)\n")
            .commit("One");
    repository
        .write("lib/Fold.cpp", "int b;\n")
        .write("test/fold/old.ll", "%r = add i32 %x, 1\n")
        .commit("Two");
    otherWork(10);
    investigated = new Investigated("", List.of(), "  %1 = call half @llvm.lround.f16(half %0)\n");
    assertIs(top(""), culprit, "adds a test with");
  }

  @Test
  void prefersTheTargetThatTheFailureNeeds() {
    repository
        .write("Target/RISCV/Lower.cpp", "int a;\n")
        .write("Target/X86/Lower.cpp", "int a;\n");
    otherWork(10);
    String culprit = repository.write("Target/RISCV/Lower.cpp", "int b;\n").commit("One");
    repository.write("Target/X86/Lower.cpp", "int b;\n").commit("Two");
    investigated = new Investigated("", List.of("-mtriple=riscv64", "-lower-all"), "");
    assertIs(top("It crashes.\n"), culprit, "");
  }
}
