package dev.inquest.bisect.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.DistServer;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueListener;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.IssueVerdict.Status;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.platform.Folders;
import dev.inquest.report.search.IssueWords;
import dev.inquest.report.search.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The bisection over releases and nightlies, with scripts for compilers. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "its compilers are shell scripts")
class FetchingSearchTest {
  private static final String ICE =
      "echo 'error: internal compiler error: broken MIR' >&2; exit 101";
  private static final String LACKS = "echo 'error[E0658]: this is unstable' >&2; exit 1";

  @TempDir Path home;
  private final List<String> downloads = new CopyOnWriteArrayList<>();

  private SearchResult search(Folders folders, Fetcher fetcher, String reported, boolean agrees) {
    String issue =
        "# ICE on rustc " + reported + "\n```rust\n//@ edition: 2018\nfn main() {}\n```\n";
    return searchIssue(folders, fetcher, issue, agrees);
  }

  private SearchResult searchIssue(Folders folders, Fetcher fetcher, String issue, boolean agrees) {
    var options = new IssuePlan.Options(List.of(), 2, null, false, true, false);
    var plan = new IssuePlan("issue", issue, null, options);
    try (Run run = Run.create(folders, IssuePlan.KIND, plan)) {
      var listener =
          IssueListener.fetching(download -> downloads.add(download.compiler()) && agrees);
      return new IssueSearch(run, plan, plan.issue(), Toolchains.only(List.of()), fetcher, listener)
          .search();
    }
  }

  /** Releases 1.40 to 1.71, of which those before {@code born} lack the feature. */
  private SearchResult searchReleases(
      int born, int firstBad, int fixed, int reported, boolean agrees) {
    String command =
        """
        [ $INQUEST_VERSION = list ] && exec seq -f 1.%%g.0 40 71
        minor=$(echo $INQUEST_VERSION | cut -d. -f2); cd "$INQUEST_FOLDER"
        printf '#!/bin/sh\\n[ $1 = -vV ] && exec echo rustc %%s\\n' $INQUEST_VERSION > rustc; chmod +x rustc
        if [ $minor -lt %d ]; then echo "%s"; elif [ $minor -ge %d ] && [ $minor -lt %d ]; then echo "%s"; else echo exit 0; fi >> rustc
        """
            .formatted(born, LACKS, firstBad, fixed, ICE);
    var folders = Folders.under(home.resolve(born + "-" + firstBad + "-" + fixed));
    downloads.clear();
    return search(folders, DistServer.fetcherOf(folders, command), "1." + reported, agrees);
  }

  @Test
  void findsTheFirstBadAndFirstFixedReleaseInAboutLog2Downloads() {
    var random = new Random(15);
    for (int round = 0; round < 4; round++) {
      int firstBad = 41 + random.nextInt(28);
      int fixed = firstBad + 1 + random.nextInt(71 - firstBad);
      SearchResult result =
          searchReleases(40, firstBad, fixed, firstBad + random.nextInt(fixed - firstBad), true);
      assertThat(IssueWords.headline(result))
          .isEqualTo("Fixed in rustc 1." + fixed + "; regressed in 1." + firstBad);
      assertThat(downloads).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(2 + 2 * 5);
    }
  }

  @Test
  void aReleaseThatLacksTheFeatureIsNoLastGood() {
    SearchResult result = searchReleases(55, 55, 99, 60, true);
    assertThat(IssueWords.headline(result))
        .isEqualTo("Still crashes on rustc 1.71.0; first seen on 1.55.0");
  }

  @Test
  void wrongCodeIsTriedOnTheNextReleaseWhenTheFirstCannotBuildIt() {
    String command =
        """
        [ $INQUEST_VERSION = list ] && exec seq -f 1.%g.0 70 71
        cd "$INQUEST_FOLDER"
        cat > rustc <<END
        #!/bin/sh
        [ \\$1 = -vV ] && exec echo rustc $INQUEST_VERSION
        [ $INQUEST_VERSION = 1.70.0 ] && { echo 'error: expected one of' >&2; exit 1; }
        case " \\$* " in *' -O '*) sum=1 ;; *) sum=0 ;; esac
        { echo '#!/bin/sh'; echo "echo \\$sum"; } > program; chmod +x program
        END
        chmod +x rustc
        """;
    var folders = Folders.under(home);
    String issue =
        """
        # Miscompilation on rustc 1.70
        ```rust
        fn main() { println!("0"); }
        ```
        `rustc -O a.rs` gives a program that prints 1.
        """;

    SearchResult result = searchIssue(folders, DistServer.fetcherOf(folders, command), issue, true);

    assertThat(result.conclusion(IssueVerdict.class).orElseThrow().status())
        .isEqualTo(Status.REPRODUCES);
  }

  @Test
  void afterANoNothingMoreIsOffered() {
    SearchResult result = searchReleases(40, 50, 60, 55, false);
    assertThat(downloads).containsExactly("rustc 1.55.0");
    assertThat(result.conclusion(IssueVerdict.class).orElseThrow().status())
        .isEqualTo(Status.NOT_REPRODUCED);
  }

  @Test
  void goesOnToTheNightlyAndGivesItsCommits() throws IOException {
    LocalDate firstBad = LocalDate.of(2023, 10, 20);
    try (var server = new DistServer()) {
      for (int minor = 31; minor <= 76; minor++) {
        server.publish("1." + minor, "1." + minor + ".0", "a".repeat(40), minor == 75 ? ICE : "");
      }
      for (LocalDate day = firstBad.minusDays(40);
          day.isBefore(firstBad.plusDays(40));
          day = day.plusDays(1)) {
        // The day before has no nightly.
        if (!day.equals(firstBad.minusDays(1))) {
          server.publish(
              "nightly-" + day,
              "1.75.0-nightly",
              day.toString().replace("-", "").repeat(5),
              day.isBefore(firstBad) ? "" : ICE);
        }
      }
      var folders = Folders.under(home);
      SearchResult result = search(folders, server.fetcher(folders), "1.75", true);
      assertThat(result.conclusion(NightlyRange.class))
          .contains(
              new NightlyRange(
                  "nightly-2023-10-18",
                  "nightly-2023-10-20",
                  "20231018".repeat(5),
                  "20231020".repeat(5)));
      assertThat(Summary.of(result))
          .startsWith("Fixed in rustc 1.76; regressed in 1.75.")
          .contains("--good " + "20231018".repeat(5));
      assertThat(downloads.stream().filter(name -> name.contains("nightly")))
          .hasSizeLessThanOrEqualTo(8);
    }
  }
}
