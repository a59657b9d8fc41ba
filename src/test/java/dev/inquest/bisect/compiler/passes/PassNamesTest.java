package dev.inquest.bisect.compiler.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PassNamesTest {
  @Test
  void theFirstGuessNamesThePass() {
    String listing = RealTools.run(Path.of("."), RealTools.need("opt-19"), "--print-passes");
    Map.ofEntries(
            Map.entry("HotColdSplittingPass", "hotcoldsplit"),
            Map.entry("InstCombinePass", "instcombine"),
            Map.entry("SLPVectorizerPass", "slp-vectorizer"),
            Map.entry("CorrelatedValuePropagationPass", "correlated-propagation"),
            Map.entry("DeadArgumentEliminationPass", "deadargelim"),
            Map.entry("InlinerPass", "inline"),
            Map.entry("GVNPass", "gvn"),
            Map.entry("LICMPass", "licm"),
            Map.entry("LoopVectorizePass", "loop-vectorize"),
            Map.entry("LoopIdiomRecognizePass", "loop-idiom"),
            Map.entry("LoopUnrollPass", "loop-unroll"),
            Map.entry("ArgumentPromotionPass", "argpromotion"),
            Map.entry("PromotePass", "mem2reg"),
            Map.entry("early-cse", "early-cse"))
        .forEach(
            (passClass, name) ->
                assertThat(PassNames.likeliest(passClass, listing)).as(passClass).startsWith(name));
  }

  @Test
  void readsABisectionsLines() {
    Pass pass =
        Pass.ofLine(
                "BISECT: running pass (41) X86 DAG->DAG Instruction Selection on function"
                    + " (_ZN1a1fEv)")
            .orElseThrow();
    assertThat(pass.number()).isEqualTo(41);
    assertThat(pass.name()).isEqualTo("X86 DAG->DAG Instruction Selection");
    assertThat(pass.function()).contains("_ZN1a1fEv");
    assertThat(pass.readable()).contains("a::f");
    assertThat(Pass.ofLine("BISECT: NOT running pass (42) GVNPass on f")).isEmpty();
  }
}
