package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.Differences.Difference;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.command.Option;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Plurals;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the fewest flags that still fail, or the fewest changes to a command that works. */
final class FlagSearch {
  /** These say what to make and where, and keep the compiler from going on to link. */
  private static final Pattern FIXED =
      Pattern.compile(
          "-[cSEPMo]|-MM|-EP|-Zs|-Fo|-cc1|-fsyntax-only|--precompile|--analyze|--?emit.*|--driver-mode|-disable-output");

  record Found(SearchResult result, Failing smallest) {}

  private FlagSearch() {}

  static Found run(Prober prober, Failing failing, @Nullable Compilation works) {
    prober.run().report("Looking for the flags that matter", -1);
    List<Option> options = failing.compilation().options();
    var start = new ArrayList<>(options);
    searched(failing.compilation()).forEach(start::remove);
    if (works != null) {
      start.addAll(searched(works));
    }
    var differences = new Differences(start, options);
    String none = works == null ? "no flags" : "the command that works";
    var answer = new Answer(prober.run(), Space.FLAGS);
    List<Difference> needed =
        Subsets.smallest(
            differences.all,
            Difference::oftenMatters,
            chosen -> probe(prober, failing, differences, chosen, none).verdict() == Verdict.BAD);
    if (works != null && needed.isEmpty()) {
      answer.say(
          differences.all.isEmpty()
              ? "The two commands have the same flags."
              : "With the other command's flags it fails too, so the flags are not the"
                  + " difference.");
      return new Found(answer.end(Outcome.AMBIGUOUS), failing);
    }
    Compilation smallest = withoutIdleStandIns(prober, failing, differences.applying(needed));
    answer.needed(Differences.arguments(needed)).command(smallest);
    answer.say(summary(needed, differences.all.size(), works == null ? "flag" : "difference"));
    return new Found(answer.end(Outcome.FOUND), failing.with(smallest));
  }

  /** The options that the user chose and could leave out. */
  private static List<Option> searched(Compilation compilation) {
    List<Option> options = withoutStandIns(compilation.options(), compilation);
    options.removeIf(FlagSearch::isFixed);
    return options;
  }

  /** Each goes once, since the user may have written the same option. */
  private static List<Option> withoutStandIns(List<Option> options, Compilation compilation) {
    var rest = new ArrayList<>(options);
    for (String standIn : compilation.standIns()) {
      options.stream()
          .filter(option -> option.text().equals(standIn))
          .findFirst()
          .ifPresent(rest::remove);
    }
    return rest;
  }

  /** A stand-in names a folder of this machine, so the answer has it only where it must. */
  private static Compilation withoutIdleStandIns(
      Prober prober, Failing failing, List<Option> options) {
    Compilation whole = failing.compilation().withOptions(options);
    Compilation bare = whole.withOptions(withoutStandIns(options, whole));
    if (bare.equals(whole)) {
      return whole;
    }
    ProbeResult trial =
        prober.probe(Space.FLAGS, "the same, with nothing added", failing.with(bare));
    return trial.verdict() == Verdict.BAD ? bare : whole;
  }

  private static ProbeResult probe(
      Prober prober,
      Failing failing,
      Differences differences,
      List<Difference> chosen,
      String none) {
    Compilation compilation = failing.compilation().withOptions(differences.applying(chosen));
    return prober.probe(Space.FLAGS, Differences.describe(chosen, none), failing.with(compilation));
  }

  static String summary(List<Difference> needed, int of, String noun) {
    if (needed.isEmpty()) {
      return "It fails with no flags at all.";
    }
    String count = needed.size() + " of " + of + " " + Plurals.of(of, noun);
    return count
        + (needed.size() == 1 ? " matters: " : " matter: ")
        + Differences.describe(needed, "")
        + ".";
  }

  private static boolean isFixed(Option option) {
    return FIXED.matcher(option.name()).matches();
  }
}
