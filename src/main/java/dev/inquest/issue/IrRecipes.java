package dev.inquest.issue;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drafts recipes that run LLVM IR or MIR through opt, llc or clang. */
final class IrRecipes {
  private static final Pattern PASS_TAG = Pattern.compile("\\[([A-Za-z][\\w-]{1,30})\\]");

  /**
   * Tags in issue titles, such as [SLP], for passes whose name in opt is not just the tag in lower
   * case.
   */
  private static final Map<String, String> PASSES =
      Map.ofEntries(
          Map.entry("slp", "slp-vectorizer"),
          Map.entry("slpvectorizer", "slp-vectorizer"),
          Map.entry("lv", "loop-vectorize"),
          Map.entry("vplan", "loop-vectorize"),
          Map.entry("lsr", "loop-reduce"),
          Map.entry("indvarsimplify", "indvars"),
          Map.entry("cvp", "correlated-propagation"),
          Map.entry("inliner", "inline"));

  private static final Pattern SAME_NAME =
      Pattern.compile(
          "instcombine|instsimplify|simplifycfg|sroa|gvn|newgvn|licm|sccp|ipsccp|dse|memcpyopt"
              + "|globalopt|reassociate|indvars|attributor|scalarizer|mem2reg");
  private static final Pattern HYPHENATED =
      Pattern.compile(
          "loop-[a-z-]+|simple-loop-unswitch|vector-combine|jump-threading|constraint-elimination");

  private final Hints hints;
  private final Project project;

  IrRecipes(Hints hints, Project project) {
    this.hints = hints;
    this.project = project;
  }

  Stream<DraftRecipe> drafts() {
    var all = new ArrayList<DraftRecipe>();
    for (ReportedCommand reported :
        hints.commandsFor(
            project.code(), one -> one.program().matches("opt|llc|clang(?:\\+\\+)?|ld\\.lld"))) {
      String program = reported.program();
      CommandBinder.bind(project, reported, program)
          .filter(bound -> !program.equals("ld.lld") || !bound.setup().isEmpty())
          .map(bound -> program.startsWith("clang") ? forClang(bound, reported) : bound)
          .ifPresent(all::add);
    }
    int doubt = all.stream().anyMatch(one -> one.doubt() < 4) ? 5 : 1;
    boolean mir = project.main().language() == FileType.MIR;
    Optional<String> pass = passInTitle();
    boolean middleEnd =
        !mir && (hints.tool().equals("opt") || (!hints.tool().equals("llc") && pass.isPresent()));
    hints
        .withLooseOptions(
            plain("llc", doubt + (middleEnd ? 2 : 0)), project.code(), IrRecipes::llcTakes)
        .flatMap(
            one ->
                one.has("-O.*") || mir
                    ? Stream.of(one)
                    : Stream.of(one, one.guessingOptions(2, "-O0")))
        .forEach(all::add);
    if (!mir) {
      hints
          .withLooseOptions(
              plain("opt", doubt + (middleEnd ? 0 : 1)),
              project.code(),
              option -> !option.matches("-(?:[fWD]|std|-?target|global-isel).*"))
          .flatMap(
              one ->
                  one.has("--?(?:passes|p)(?:=.*)?|-O.*")
                      ? Stream.of(one.doubted(-1))
                      : pipelines(one, pass))
          .forEach(all::add);
    }
    return all.stream()
        .flatMap(IrRecipes::respelled)
        .flatMap(this::targets)
        .map(IrRecipes::withOutput);
  }

  /** Since LLVM 16, opt no longer takes a pass as an option of its own, as in {@code opt -gvn}. */
  private static Stream<DraftRecipe> respelled(DraftRecipe draft) {
    List<String> passes =
        draft.options().stream()
            .filter(word -> word.startsWith("-") && isPass(word.replaceFirst("^--?", "")))
            .toList();
    if (!draft.program().equals("opt")
        || passes.isEmpty()
        || draft.has("--?(?:passes|p)(?:=.*)?|-O.*")) {
      return Stream.of(draft);
    }
    List<String> rest =
        draft.options().stream()
            .filter(word -> !passes.contains(word) && !word.contains("enable-new-pm"))
            .toList();
    String pipeline =
        passes.stream().map(word -> word.replaceFirst("^--?", "")).collect(Collectors.joining(","));
    return Stream.of(draft.withOptions(rest).guessingOptions(0, "-passes=" + pipeline), draft);
  }

  private static boolean isPass(String name) {
    return SAME_NAME.matcher(name).matches()
        || HYPHENATED.matcher(name).matches()
        || PASSES.containsValue(name);
  }

  /** Ranks a clang command lower if it was written for the C source and not for the IR. */
  private static DraftRecipe forClang(DraftRecipe bound, ReportedCommand reported) {
    boolean forIr =
        reported.command().arguments().stream()
            .anyMatch(word -> word.matches(".*\\.(?:ll|bc)|-xir|ir"));
    DraftRecipe stopped = bound.has("-[cS]|-cc1") ? bound : bound.plus("-c");
    return stopped.doubted(forIr ? 0 : 4);
  }

  private DraftRecipe plain(String program, int doubt) {
    DraftRecipe plain = DraftRecipe.of(List.of(project.main()), program, List.of(), doubt);
    return hints.tool().equals(program) ? plain : plain.guessing("the tool, " + program, 0);
  }

  private static boolean llcTakes(String option) {
    return !option.matches(
        "--?(?:passes=|p=|[WD]|std=|target|O[sz]|g$|f(?!ast-isel|iletype|rame-|loat-)).*");
  }

  private Optional<String> passInTitle() {
    for (MatchResult tag : PASS_TAG.matcher(hints.contents().title()).results().toList()) {
      String lower = tag.group(1).toLowerCase(Locale.ROOT);
      String hyphenated =
          tag.group(1).replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
      if (PASSES.containsKey(lower) || SAME_NAME.matcher(lower).matches()) {
        return Optional.of(PASSES.getOrDefault(lower, lower));
      } else if (HYPHENATED.matcher(hyphenated).matches()) {
        return Optional.of(hyphenated);
      }
    }
    return Optional.empty();
  }

  private static Stream<DraftRecipe> pipelines(DraftRecipe opt, Optional<String> pass) {
    return Stream.concat(
        pass.stream().map(name -> opt.guessingOptions(0, "-passes=" + name)),
        Stream.of(opt.guessingOptions(1, "-O2"), opt.guessingOptions(2, "-O3")));
  }

  private Stream<DraftRecipe> targets(DraftRecipe draft) {
    if (draft.has("--?(?:mtriple|march|target).*")
        || !draft.program().matches("opt|llc")
        || draft.main().text().contains("target triple")
        || hints.target().isEmpty()) {
      return Stream.of(draft);
    }
    return Stream.of(
        draft.guessingOptions(0, "-mtriple=" + hints.target().orElseThrow()), draft.doubted(1));
  }

  /** So that the command, run as printed, does not write bitcode to a terminal. */
  private static DraftRecipe withOutput(DraftRecipe draft) {
    return draft.program().equals("opt") && !draft.has("-S|--?disable-output")
        ? draft.plus("-o", "out.bc")
        : draft;
  }
}
