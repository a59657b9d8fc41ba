package dev.inquest.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inquest.reduce.steps.Deletions;
import dev.inquest.reduce.steps.Subtrees;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.PendingEdits;
import dev.inquest.reduce.syntax.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReducerTest {
  private static final List<String> SAMPLES =
      List.of("checksum.c", "tailer.cpp", "raster.cpp", "columns.rs");
  private static final int SEEDS = Integer.getInteger("seeds", 16);

  @Test
  void everyStepPassesTheTestAndNoItemOfTheResultCanGo() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      String name = SAMPLES.get(seed % SAMPLES.size());
      String text = sample(name);
      Predicate<String> test = needingSomeOf(text, Grammar.of(name), new Random(seed));

      String result = reduce(name, text, test, 1 + seed % 3);

      assertTrue(result.length() < text.length() / 3, "seed " + seed + ":\n" + result);
      Code code = Code.of(result, Grammar.of(name));
      for (Item item : code.uses().items().subList(1, code.uses().items().size())) {
        String less =
            new PendingEdits(code)
                .with(List.of(new Edit(code).delete(item)))
                .code()
                .layout()
                .text();
        assertFalse(test.test(less), "seed " + seed + ":\n" + result + "can become\n" + less);
      }
    }
  }

  /** A test that refuses most candidates for no reason keeps the code large, so every step runs. */
  @Test
  void damagedSourceIsStillReduced() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed);
      String name = SAMPLES.get(seed % SAMPLES.size());
      String whole = sample(name);
      int from = random.nextInt(whole.length() - 1200);
      var damaged = new StringBuilder(whole.substring(from, from + 1200));
      for (int i = 0; i < 12; i++) {
        int at = random.nextInt(damaged.length() - 4);
        damaged.replace(
            at, at + random.nextInt(4), "" + "{}()<>[];:,'\"#$\u00e9".charAt(random.nextInt(16)));
      }
      String text = damaged.toString();
      String laidOut = Code.of(text, Grammar.of(name)).layout().text();

      String result =
          reduce(
              name,
              text,
              candidate ->
                  candidate.equals(laidOut)
                      || (candidate.length() > 0.7 * laidOut.length()
                          && candidate.hashCode() % 8 == 0),
              2);

      assertTrue(result.length() < laidOut.length(), "seed " + seed);
    }
  }

  @Test
  void theResultDoesNotDependOnWhichTestEndsFirst() throws IOException {
    String text = sample("columns.rs");
    Predicate<String> test = needingSomeOf(text, Grammar.RUST, new Random(1));
    assertEquals(reduce("a.rs", text, test, 4), reduce("a.rs", text, test, 4));
  }

  @Test
  void otherTextIsReducedByLinesAndBracketsAndKeepsItsLayout() {
    String text =
        "func a() {\n  one(1)\n  if x {\n    two(2, 3)\n    boom(4, 5)\n  }\n}\nfunc b() {}\n";
    assertEquals(
        "{\n    boom(5)\n}\n",
        reduce(
                "a.swift",
                text,
                Pattern.compile("\\{[^}]*\n +boom\\([^)]*5\\)\n *}").asPredicate(),
                1)
            .replaceAll("(?m)^ +}", "}")
            .stripLeading());
  }

  @Test
  void aBugThatNeedsACommentKeepsIt() {
    assertEquals(
        "/* boom */",
        reduce("a.c", "int a;\nint b; /* boom */\nint c;\n", text -> text.contains("/* boom */"), 1)
            .strip());
  }

  @Test
  void aFileThatIsNeededWholeComesBackAsItWas() {
    String text = "int  a;  int b;";
    assertEquals(text, reduce("a.c", text, text::equals, 1));
  }

  @Test
  void whatTheCompilerNamesIsFoundInOneTest() {
    var text =
        new StringBuilder("int helper(int x) { return x; }\nint culprit() { return helper(1); }\n");
    for (int i = 0; i < 20_000; i++) {
      text.append("int f%d() { return %d; }\n".formatted(i, i));
    }
    var large = new AtomicInteger();
    Tester tester =
        candidate -> {
          large.addAndGet(candidate.length() > 200 ? 1 : 0);
          return new Tester.Answer(candidate.contains("culprit"), "a.c: In function 'culprit':\n");
        };
    assertTrue(
        Reducer.reduce(text.toString(), Grammar.C, "a.c", tester, 1, new Reducer.Listener() {})
                .length()
            < 30);
    assertEquals(1, large.get());
  }

  @Test
  void deepNestingDoesNotOverflowTheStack() {
    for (String name : List.of("a.cpp", "a.rs")) {
      String text = "fn f() " + "{ (".repeat(5_000) + "boom" + "); }".repeat(5_000) + " other;";
      Code code = Code.of(text, Grammar.of(name));
      assertFalse(Deletions.items(code, List.of()).isEmpty());
      assertFalse(Subtrees.of(code, Tree.of(code.grammar).orElseThrow().parse(code)).isEmpty());
    }
  }

  @Test
  void aStopInATestEndsTheReduction() throws IOException {
    var left = new AtomicInteger(10);
    String text = sample("checksum.c");
    assertThrows(
        CancellationException.class,
        () ->
            reduce(
                "a.c",
                text,
                candidate -> {
                  if (left.decrementAndGet() < 0) {
                    throw new CancellationException();
                  }
                  return candidate.contains("ifunc");
                },
                2));
  }

  /** Also checks that whatever is accepted on the way passes the test. */
  private static String reduce(String name, String text, Predicate<String> test, int jobs) {
    var listener =
        new Reducer.Listener() {
          @Override
          public void accepted(String candidate, int tokens) {
            assertTrue(test.test(candidate), candidate);
          }
        };
    String result =
        Reducer.reduce(
            text,
            Grammar.of(name),
            name,
            candidate -> new Tester.Answer(test.test(candidate), ""),
            jobs,
            listener);
    assertTrue(test.test(result), result);
    return result;
  }

  /** Holds while the text has a few runs of three tokens, and its braces balance. */
  private static Predicate<String> needingSomeOf(String text, Grammar grammar, Random random) {
    Code code = Code.of(text, grammar);
    var runs = new ArrayList<String>();
    for (int at = 0; at + 2 < code.size(); at++) {
      if (code.isName(at)) {
        runs.add((code.text(at) + code.text(at + 1) + code.text(at + 2)).replaceAll("\\s", ""));
      }
    }
    Collections.shuffle(runs, random);
    List<String> needed = runs.subList(0, 1 + random.nextInt(4));
    return candidate ->
        needed.stream().allMatch(candidate.replaceAll("\\s", "")::contains)
            && candidate.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum() == 0;
  }

  private static String sample(String name) throws IOException {
    try (var in = ReducerTest.class.getResourceAsStream("/reduce/" + name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
