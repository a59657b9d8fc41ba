package dev.inquest.bisect.compiler.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.search.Pass;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          function (_ZN1a1fEv)             | _ZN1a1fEv
          f                                | f
          (f)                              | f
          loop %for.body in function f     | f
          loop (%bb.1) in function (f)     | f
          (f, g)                           |
          [module]                         |
          """)
  void aPassKnowsTheOneFunctionThatItRanOn(String unit, String function) {
    assertThat(new Pass(1, "P", unit).function()).isEqualTo(Optional.ofNullable(function));
  }

  @Test
  void aGroupOfGccsPassesYieldsToThePassInsideIt() {
    List<String> tree =
        List.of(" tree-ccp1", " tree-loop", "    tree-sccp", "    tree-vect", " tree-dce7");
    assertThat(PassSwitches.innermost(tree, List.of("tree-loop", "tree-sccp", "tree-dce7")))
        .containsExactly("tree-sccp", "tree-dce7");
    assertThat(PassSwitches.innermost(tree, List.of("tree-loop"))).containsExactly("tree-loop");
  }

  @Test
  void irLosesOnlyWhatAnOlderParserRefuses() {
    String ir =
"""
define void @f(ptr captures(none) %p) #0 {
  %c = icmp samesign ult i8 1, 2
}
attributes #0 = { memory(errnomem: write) nounwind }
""";
    assertThat(OlderIr.withoutRefused(ir, "a.ll:1:20: error: x").orElseThrow())
        .contains("(ptr  %p)");
    assertThat(OlderIr.withoutRefused(ir, "a.ll:2:13: error: x").orElseThrow())
        .contains("icmp  ult");
    assertThat(OlderIr.withoutRefused(ir, "a.ll:4:26: error: x").orElseThrow())
        .contains("{  nounwind }");
    assertThat(OlderIr.withoutRefused(ir, "a.ll:2:8: error: expected instruction opcode"))
        .isEmpty();
  }

  @Test
  void aClassAndItsPipelineNameAreOnePass() {
    assertThat(PassNames.areSame("InstCombinePass", "instcombine")).isTrue();
    assertThat(PassNames.areSame("PromotePass", "mem2reg")).isTrue();
    assertThat(PassNames.areSame("CoroSplitPass", "SimplifyCFGPass")).isFalse();
    assertThat(PassNames.areSame("CoroSplitPass", "coro-elide")).isFalse();
  }
}
