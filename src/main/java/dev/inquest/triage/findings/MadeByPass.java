package dev.inquest.triage.findings;

import dev.inquest.demangle.Demangler;
import dev.inquest.demangle.spelling.Suffix;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The compiler failed on a function whose suffix, such as {@code .cold.1}, names the pass that
 * created it.
 */
final class MadeByPass {
  static final String ID = "function-made-by-pass";

  private record Maker(String pass, String howToTurnOff) {}

  private static final Pattern GLOBAL = Pattern.compile("@(?:\"([^\"]++)\"|([\\w.$]++))");

  /** By the suffix without its digits. GCC's own {@code .cold} has no number. */
  private static final Map<String, Maker> MAKERS =
      Map.of(
          ".cold.",
              new Maker(
                  "hot/cold splitting (HotColdSplittingPass)",
                  "-mllvm -hot-cold-split=false, or -fno-split-cold-code with Apple's and Swift's"
                      + " clang"),
          ".specialized.",
              new Maker("function specialisation (in IPSCCPPass)", "-mllvm -funcspec-max-clones=0"),
          ".resume", new Maker("coroutine splitting (CoroSplitPass)", ""),
          ".destroy", new Maker("coroutine splitting (CoroSplitPass)", ""),
          ".cleanup", new Maker("coroutine splitting (CoroSplitPass)", ""),
          ".part.", new Maker("GCC's function splitting (fnsplit)", "-fno-partial-inlining"),
          ".isra.", new Maker("GCC's IPA-SRA", "-fno-ipa-sra"),
          ".constprop.", new Maker("GCC's constant propagation (ipa-cp)", "-fno-ipa-cp"));

  private MadeByPass() {}

  static Optional<Finding> find(FailureContext context) {
    Failure failure = context.failure();
    if (failure.kind() != Failure.Kind.COMPILER_CRASH) {
      return Optional.empty();
    }
    Stream<Excerpt> subjects = failure.symbols().stream().map(s -> new Excerpt(s.raw(), s.span()));
    return Stream.concat(subjects, failure.ir().stream().flatMap(MadeByPass::globals))
        .flatMap(
            name ->
                Demangler.suffixes(name.text()).stream().flatMap(s -> finding(name, s).stream()))
        .findFirst();
  }

  private static Stream<Excerpt> globals(Excerpt ir) {
    Matcher global = GLOBAL.matcher(ir.text());
    return global
        .results()
        .map(name -> new Excerpt(name.group(name.group(1) == null ? 2 : 1), ir.span()));
  }

  private static Optional<Finding> finding(Excerpt name, Suffix suffix) {
    String key = suffix.text().replaceAll("\\d++", "");
    // GCC leaves the number out of its diagnostics.
    Maker maker = key.equals(".cold") ? null : MAKERS.getOrDefault(key, MAKERS.get(key + "."));
    if (maker == null) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            ID,
            "The failing code involves a "
                + suffix.text()
                + " function, which "
                + maker.pass()
                + " made.",
            maker.howToTurnOff().isEmpty()
                ? "Compare the IR before and after that pass."
                : "Suspect that pass first: try " + maker.howToTurnOff() + ".",
            List.of(new Excerpt(Demangler.shortForm(name.text()), name.span())),
            Map.of()));
  }
}
