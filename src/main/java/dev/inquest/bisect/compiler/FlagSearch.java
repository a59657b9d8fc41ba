package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.Differences.Difference;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Diagnostics;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.wrongcode.WrongCode;
import dev.inquest.command.Option;
import dev.inquest.command.Purpose;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.Remark;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the fewest flags that still fail, or the fewest changes to a command that works. */
final class FlagSearch {
  /** Never removed: they choose the output, and stop the compiler before linking. */
  private static final Pattern FIXED =
      Pattern.compile(
          "-[cSEPMo]|-MM|-EP|-Zs|-Fo|-cc1|-fsyntax-only|--precompile|--analyze|--?emit.*|--driver-mode|-disable-output");

  /**
   * Always kept in the answer: their defaults differ between versions, and a crash can hide the
   * error that dropping one causes.
   */
  private static final Pattern DIALECT = Pattern.compile("-std|--edition|--crate-type|-x");

  /** Never removed for wrong code: they change the program's meaning, though not its run at -O0. */
  private static final Pattern SEMANTICS =
      Pattern.compile(
          "-f(?:no-)?(?:wrapv|strict-.*|delete-null-pointer-checks|finite-loops|p-contract)|-fno-fast-math|-C"
              + " linker");

  record Found(SearchResult result, Failing smallest) {}

  private final Prober prober;
  private final Failing failing;
  private final Differences differences;
  private final String none;
  private final boolean comparing;

  FlagSearch(Prober prober, Failing failing, @Nullable Compilation works) {
    this.prober = prober;
    this.failing = failing;
    List<Option> options = failing.compilation().options();
    var start = new ArrayList<>(options);
    searched(failing.compilation()).stream().filter(this::mayGo).forEach(start::remove);
    if (works != null) {
      start.addAll(searched(works));
    }
    differences = new Differences(start, options);
    comparing = works != null;
    none = comparing ? "the command that works" : "no flags";
  }

  /** {@code good} is a version that does not fail, and so can say whether the input is valid. */
  Found run(@Nullable Toolchain good) {
    prober.run().report("Looking for the flags that matter", -1);
    var answer = new ResultBuilder(prober.run(), Space.FLAGS);
    List<Difference> needed =
        Subsets.smallest(differences.all, Difference::oftenMatters, this::fails);
    if (comparing && needed.isEmpty()) {
      answer.remark(
          differences.all.isEmpty() ? Remark.Kind.SAME_FLAGS : Remark.Kind.FAILS_WITH_OTHER_FLAGS);
      return new Found(answer.end(Outcome.AMBIGUOUS), failing);
    }
    List<Difference> kept = comparing ? List.of() : keptValid(needed, good);
    Compilation smallest = withoutIdleStandIns(with(union(needed, kept)));
    answer.add(
        new NeededFlags(
            comparing ? NeededFlags.Kind.DIFFERENCE : NeededFlags.Kind.FLAG,
            Differences.texts(needed),
            differences.all.size(),
            Differences.texts(kept)));
    if (failing.oracle() instanceof WrongCode wrong) {
      answer.add(wrong.shownBy(smallest));
    }
    answer.needed(Differences.arguments(needed)).command(smallest);
    return new Found(answer.end(Outcome.FOUND), failing.with(smallest));
  }

  private boolean mayGo(Option option) {
    return !(failing.oracle() instanceof WrongCode && SEMANTICS.matcher(option.name()).matches());
  }

  private boolean fails(List<Difference> chosen) {
    return prober
        .probe(Space.FLAGS, Differences.describe(chosen, none), failing.with(with(chosen)))
        .isBad();
  }

  /** The flags beside {@code needed} without which the input would gain an error. */
  private List<Difference> keptValid(List<Difference> needed, @Nullable Toolchain good) {
    List<Difference> rest =
        differences.all.stream().filter(flag -> !needed.contains(flag)).toList();
    List<Difference> dialect =
        rest.stream().filter(flag -> DIALECT.matcher(flag.option().name()).matches()).toList();
    List<Difference> others = rest.stream().filter(flag -> !dialect.contains(flag)).toList();
    Toolchain checker = good == null ? failing.compilation().toolchain() : good;
    List<Difference> more =
        Subsets.smallest(
            others,
            flag ->
                flag.option().purpose() == Purpose.LANGUAGE
                    || flag.option().purpose() == Purpose.MACROS,
            chosen -> {
              List<Difference> all = union(union(needed, dialect), chosen);
              return errors(differences.all, checker).containsAll(errors(all, checker))
                  && fails(all);
            });
    return union(dialect, more);
  }

  /** The kinds of error with these flags; none for a version that would hang. */
  private List<String> errors(List<Difference> chosen, Toolchain checker) {
    if (checker.equals(failing.compilation().toolchain()) && failing.hangs()) {
      return List.of();
    }
    return prober
        .run()
        .learnList(
            "errors of " + checker.name() + " with " + Differences.describe(chosen, none),
            running ->
                Diagnostics.errorKinds(
                    prober.execution(with(chosen).on(checker)).run(running).output()));
  }

  private List<Difference> union(List<Difference> some, List<Difference> others) {
    return differences.all.stream()
        .filter(flag -> some.contains(flag) || others.contains(flag))
        .toList();
  }

  private Compilation with(List<Difference> chosen) {
    return failing.compilation().withOptions(differences.applying(chosen));
  }

  /** The options that the user chose and could leave out. */
  private static List<Option> searched(Compilation compilation) {
    List<Option> options = withoutStandIns(compilation);
    options.removeIf(option -> FIXED.matcher(option.name()).matches());
    return options;
  }

  /** Removes one occurrence of each option that Inquest added; the user may have written it too. */
  private static List<Option> withoutStandIns(Compilation compilation) {
    var rest = new ArrayList<>(compilation.options());
    for (String standIn : compilation.standIns()) {
      rest.stream()
          .filter(option -> option.text().equals(standIn))
          .findFirst()
          .ifPresent(rest::remove);
    }
    return rest;
  }

  /**
   * Drops the options that Inquest added, such as a local -iquote, if it still fails without them.
   */
  private Compilation withoutIdleStandIns(Compilation whole) {
    Compilation bare = whole.withOptions(withoutStandIns(whole));
    return bare.equals(whole)
            || prober.probe(Space.FLAGS, "the same, with nothing added", failing.with(bare)).isBad()
        ? bare
        : whole;
  }
}
