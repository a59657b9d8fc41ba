package dev.inquest.bisect.commits;

import dev.inquest.history.GitRepository;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Preset;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Which files could change the program that a plan builds. It is a guess, and rules out nothing.
 */
final class BuildInputs {
  private static final Pattern PROSE =
      Pattern.compile(
          "(?i)(.*/)?(docs?|documentation|\\.github|www)(/.*)?|.*\\.(md|rst|adoc|texi)");
  private static final Pattern TESTS =
      Pattern.compile("(?i)(.*/)?(tests?|unittests|testsuite|validation-test)(/.*)?");
  private static final Pattern RUNS_TESTS =
      Pattern.compile("(?i)(?<!INCLUDE_)test|\\bcheck|\\blit\\b");

  private final Predicate<String> unbuilt;

  BuildInputs(CommitPlan plan, GitRepository repository) {
    String build = Objects.requireNonNullElse(plan.recipe().build(), "");
    List<String> test = plan.recipe().test();
    // A file of the test's that lies elsewhere is only its input, whatever it is called.
    String commands =
        build
            + test.stream()
                .filter(w -> !w.matches("(/|\\w:\\\\).*"))
                .collect(Collectors.joining(" ", " ", ""));
    boolean usesTests =
        RUNS_TESTS.matcher(commands).find()
            || plan.crash().failures().stream()
                .flatMap(failure -> failure.frames().stream())
                .anyMatch(
                    f -> f.location() != null && TESTS.matcher(f.location().file()).matches());
    Predicate<String> others =
        switch (Presets.detect(repository, plan.range().bad()).orElse(Preset.MAKE)) {
          case LLVM -> LlvmBuild.leftOutBy(build);
          case RUSTC -> RustcBuild.leftOutBy(build);
          default -> _ -> false;
        };
    unbuilt = others.or(PROSE.asMatchPredicate()).or(p -> !usesTests && TESTS.matcher(p).matches());
  }

  /** For a file or a folder. */
  boolean matters(String path) {
    return !unbuilt.test(path);
  }
}
