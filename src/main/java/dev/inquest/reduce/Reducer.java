package dev.inquest.reduce;

import dev.inquest.reduce.steps.Clauses;
import dev.inquest.reduce.steps.Deletions;
import dev.inquest.reduce.steps.Inlining;
import dev.inquest.reduce.steps.Macros;
import dev.inquest.reduce.steps.Parameters;
import dev.inquest.reduce.steps.PlainTextSteps;
import dev.inquest.reduce.steps.Renaming;
import dev.inquest.reduce.steps.Scopes;
import dev.inquest.reduce.steps.Subtrees;
import dev.inquest.reduce.steps.TypeStandIns;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import dev.inquest.reduce.syntax.Tree;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reduces one source file. Whole declarations go first, and before the headers are read in, since a
 * test costs less the less there is to compile. Smaller steps follow until none gains anything.
 */
public final class Reducer {
  /** Above this many tokens, small steps wait for as long as large ones gain much. */
  private static final int LARGE = 1_500;

  /** Above this many, parsing a candidate costs about as much as testing it. */
  private static final int LARGEST_PARSED = 5_000;

  private static final int MANY_DIRECTIVES = 300;

  /** A rewrite may add this many tokens, since it opens the way to deletions. */
  private static final int GROWTH = 30;

  /** Progress callbacks, on the thread that called {@link #reduce}. */
  public interface Listener {
    /** A kind of edit is about to be tried. */
    default void step(Step step) {}

    /** This text passed the test, and is what the reducer now works on. */
    default void accepted(String text, int tokens) {}
  }

  /** What the reducer is doing. */
  public enum Step {
    UNREACHED("Deleting code unrelated to the failure"),
    BODIES("Deleting function bodies"),
    EXPANSION("Expanding includes and macros"),
    ITEMS("Deleting declarations and statements"),
    CLAUSES("Deleting attributes and specifiers"),
    REWRITES("Inlining and unwrapping"),
    SUBTREES("Simplifying expressions and types"),
    BRACKETS("Deleting lines and brackets"),
    TIDYING("Shortening names and formatting");

    public final String words;

    Step(String words) {
      this.words = words;
    }
  }

  private final Tester tester;
  private final Listener listener;
  private final EditSearch search;
  private final Roots roots;
  private Optional<Tree> tree = Optional.empty();
  private Code smallest;

  private Reducer(Code start, String fileName, Tester tester, int jobs, Listener listener) {
    this.tester = tester;
    this.listener = listener;
    smallest = start;
    search = new EditSearch(start, tester, fileName, jobs, this::accepted);
    roots = new Roots(search);
  }

  /**
   * Returns a text that passes the test, or {@code text} itself if none was found.
   *
   * @param fileName as the compiler's diagnostics have it
   */
  public static String reduce(
      String text, Grammar grammar, String fileName, Tester tester, int jobs, Listener listener) {
    Code start = Code.of(text, grammar);
    var reducer = new Reducer(start, fileName, tester, jobs, listener);
    try (EditSearch search = reducer.search) {
      // A bug may need a comment or the layout.
      boolean holds =
          search.offer(start).holds() || search.offer(Code.of(text, Grammar.PLAIN)).holds();
      return holds ? reducer.run() : text;
    }
  }

  private void accepted(Code code) {
    smallest = code.size() <= smallest.size() ? code : smallest;
    listener.accepted(code.layout().text(), code.size());
  }

  private Code code() {
    return search.current();
  }

  private String run() {
    smallest = code();
    if (code().grammar == Grammar.PLAIN) {
      untilNoGain(() -> brackets(_ -> _ -> true));
      return code().layout().text();
    }
    if (code().grammar == Grammar.RUST) {
      listener.step(Step.EXPANSION);
      rewrite(Macros::expansions, code().size());
    }
    // A crash reproducer has its headers in it, with all their conditionals.
    if (directives() > MANY_DIRECTIVES) {
      listener.step(Step.EXPANSION);
      expand();
    }
    unreached();
    if (code().grammar.hasPreprocessor() && hasIncludes()) {
      bodies(0.05);
      sweep((code, _) -> Deletions.fields(code), 0);
      listener.step(Step.EXPANSION);
      search.cut(Deletions.includes(code()));
    }
    if (directives() > 0 && expand()) {
      unreached();
    }
    listener.step(Step.CLAUSES);
    if (code().size() > LARGE) {
      // Attributes keep bodies and traits alive. Try each kind all at once, without splitting.
      sweep(
          (code, _) ->
              Clauses.decorations(code).stream()
                  .map(batch -> List.of(Edit.ofAll(code, batch)))
                  .toList(),
          0);
    }
    bodies(0.02);
    largeSteps();
    tree = Tree.of(code().grammar);
    untilNoGain(this::round);
    search.offer(smallest);
    untilNoGain(this::eachItem);
    return tidy();
  }

  /** Large code is costly to test, so only edits that take much of it with them are tried. */
  private void largeSteps() {
    for (double leastGain = 0.04; code().size() > LARGE && leastGain > 0.001; ) {
      int before = code().size();
      listener.step(Step.ITEMS);
      sweep(Deletions::items, leastGain);
      leastGain /= code().size() < 0.8 * before ? 1 : 3;
      if (code().size() < 0.5 * before) {
        search.forgetRefusals();
      }
    }
  }

  /**
   * Repeats a round until nothing shrinks. Rejected edits are retried only after 40% has gone, or
   * when nothing else helps.
   */
  private void untilNoGain(Runnable round) {
    for (int start = Integer.MAX_VALUE; smallest.size() < start; ) {
      search.forgetRefusals();
      start = smallest.size();
      for (int last = Integer.MAX_VALUE;
          smallest.size() < last && smallest.size() >= 0.6 * start; ) {
        last = smallest.size();
        round.run();
      }
    }
  }

  private void round() {
    int before = code().size();
    listener.step(Step.ITEMS);
    sweep(Deletions::items, 0);
    listener.step(Step.CLAUSES);
    sweep((code, _) -> Clauses.decorations(code), 0);
    if (code().size() > LARGE && code().size() < 0.8 * before) {
      return;
    }
    bodies(0);
    listener.step(Step.REWRITES);
    rewrite(Scopes::namespaces);
    rewrite(Macros::expansions);
    rewrite(Scopes::definitions);
    rewrite(Inlining::aliases);
    rewrite(Parameters::ofFunctions);
    rewrite(Parameters::ofTemplates);
    rewrite(TypeStandIns::replacements);
    rewrite(Inlining::functions);
    rewrite(Scopes::members);
    rewrite(Inlining::variables);
    if (code().size() < 0.7 * before) {
      return;
    }
    listener.step(Step.CLAUSES);
    sweep((code, _) -> Clauses.specifiers(code), 0);
    listener.step(Step.SUBTREES);
    sweep((code, _) -> Deletions.nesting(code), 0);
    tree.ifPresent(this::subtrees);
    if (code().size() == before) {
      listener.step(Step.ITEMS);
      search.cut(
          Deletions.each(code()), draft -> Optional.of(draft).filter(d -> !d.hasOrphans()), 0);
      brackets(this::unparsed);
    }
  }

  /** Picks the edits in and beside what tree-sitter could not read. */
  private Predicate<Edit> unparsed(Code code) {
    if (tree.isEmpty()) {
      return _ -> true;
    }
    List<TokenRange> ranges =
        Subtrees.unparsed(tree.get().parse(code))
            .map(range -> new TokenRange(range.first() - 2, range.last() + 2))
            .toList();
    return edit -> ranges.stream().anyMatch(edit::touches);
  }

  private void unreached() {
    listener.step(Step.UNREACHED);
    roots.dropTheRest();
  }

  private void bodies(double leastGain) {
    listener.step(Step.BODIES);
    sweep(Deletions::bodies, leastGain);
  }

  private void brackets(Function<Code, Predicate<Edit>> choice) {
    listener.step(Step.BRACKETS);
    List<Function<Code, List<List<Edit>>>> steps =
        List.of(
            PlainTextSteps::blocks,
            PlainTextSteps::lines,
            PlainTextSteps::groups,
            PlainTextSteps::tokens);
    for (var step : steps) {
      int before = code().size();
      Predicate<Edit> chosen = choice.apply(code());
      search.cut(
          step.apply(code()).stream()
              .map(batch -> batch.stream().filter(chosen).toList())
              .toList());
      if (code().size() < 0.9 * before) {
        return;
      }
    }
  }

  private void eachItem() {
    listener.step(Step.ITEMS);
    search.cut(Deletions.each(code()));
  }

  private void sweep(BiFunction<Code, List<Item>, List<List<Edit>>> step, double leastGain) {
    List<Item> pins = roots.items();
    search.cut(step.apply(code(), pins), new Sweep(code(), pins, _ -> true), leastGain);
  }

  /** A candidate that does not parse is not worth a test, if the code did before. */
  private void subtrees(Tree parser) {
    boolean checked = code().size() <= LARGEST_PARSED && parser.parses(code());
    search.cut(
        Subtrees.of(code(), parser.parse(code())),
        new Sweep(code(), roots.items(), draft -> !checked || parser.parses(draft.code())),
        0);
  }

  private void rewrite(Function<Code, Stream<Edit>> step) {
    rewrite(step, GROWTH);
  }

  private void rewrite(Function<Code, Stream<Edit>> step, int growth) {
    int largest = code().size() + growth;
    while (search.rewrite(step.apply(code()).iterator(), largest)) {
      largest = Math.min(largest, code().size() + growth);
    }
  }

  private boolean hasIncludes() {
    return !Deletions.includes(code()).isEmpty();
  }

  /** Counts the directives other than pragmas. */
  private long directives() {
    return IntStream.range(0, code().size())
        .filter(
            at ->
                code().is(at, Token.Kind.DIRECTIVE)
                    && !code().text(at).matches("(?s)#\\s*+pragma.*"))
        .count();
  }

  private boolean expand() {
    Grammar grammar = code().grammar;
    Optional<Code> expanded =
        tester.expand(code().layout().text()).map(text -> Code.of(text, grammar));
    if (expanded.isEmpty() || !search.offer(expanded.get()).holds()) {
      return false;
    }
    smallest = code();
    return true;
  }

  private String tidy() {
    listener.step(Step.TIDYING);
    search.cut(Renaming.of(code()));
    String text = code().layout().text();
    Optional<String> formatted = tester.format(text).filter(nicer -> search.test(nicer).holds());
    formatted.ifPresent(nicer -> listener.accepted(nicer, code().size()));
    return formatted.orElse(text);
  }
}
