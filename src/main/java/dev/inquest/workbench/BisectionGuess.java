package dev.inquest.workbench;

import dev.inquest.bisect.commits.Presets;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.SearchResult;
import dev.inquest.model.Tool;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.VersionRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a crash and a repository suggest for a search, for the user to look over.
 *
 * @param good empty when the report names no version that the repository has
 */
public record BisectionGuess(String good, String bad, @Nullable Preset preset) {
  /** What the case's searches proved comes before what its report says. */
  public static BisectionGuess of(
      Path folder, @Nullable Failure failure, List<Finding> findings, List<SearchResult> results) {
    var goods = new ArrayList<@Nullable String>();
    var proven = new ArrayList<@Nullable String>();
    for (SearchResult result : results.reversed()) {
      result
          .conclusion(NightlyRange.class)
          .ifPresent(
              range -> {
                goods.add(range.goodCommit());
                proven.add(range.badCommit());
              });
      result
          .conclusion(VersionRange.class)
          .filter(range -> range.lastGood() != null)
          .ifPresent(
              range -> {
                goods.add(range.lastGood());
                proven.add(range.firstBad());
              });
    }
    values(findings, Finding.GOOD_VERSION).forEach(goods::add);
    try (var repository = GitRepository.open(folder)) {
      Tool tool = failure == null ? null : failure.tool();
      Stream<String> bads =
          Stream.of(
                  proven.stream().filter(Objects::nonNull),
                  Stream.ofNullable(tool == null ? null : tool.commit()),
                  values(findings, Finding.BAD_VERSION),
                  values(findings, Finding.SUSPECT_COMMIT))
              .flatMap(each -> each);
      String bad = known(repository, bads).orElse("HEAD");
      return new BisectionGuess(
          known(repository, goods.stream().filter(Objects::nonNull)).orElse(""),
          bad,
          repository.lookUp(bad).flatMap(hash -> Presets.detect(repository, hash)).orElse(null));
    }
  }

  private static Stream<String> values(List<Finding> findings, String key) {
    return findings.stream().map(finding -> finding.values().get(key)).filter(Objects::nonNull);
  }

  /** The first of some hashes and versions that the repository has, by any usual tag. */
  private static Optional<String> known(GitRepository repository, Stream<String> versions) {
    return versions
        .flatMap(version -> Stream.of(version, version + ".0", version + ".1.0", version + ".0.0"))
        .flatMap(
            version ->
                Stream.of("", "v", "llvmorg-", "releases/gcc-").map(prefix -> prefix + version))
        .filter(
            name ->
                name.matches("[\\w./-]*\\..*|\\p{XDigit}{7,40}")
                    && repository.lookUp(name).isPresent())
        .findFirst();
  }
}
