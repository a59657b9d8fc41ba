package dev.inquest.bisect.compiler.toolchain.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inquest.RealTools;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.search.Download;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "its compilers are shell scripts")
class FetcherTest {
  private static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";

  /** Has 15.0.7, 16.0.1 and 16.0.6, of 1,000 bytes each, and fails late for any other. */
  private static final String OWN =
      """
      [ $INQUEST_VERSION = list ] && exec printf '16.0.6\\n15.0.7\\n16.0.1\\n'
      mkdir "$INQUEST_FOLDER/bin" && cd "$INQUEST_FOLDER/bin" && head -c 1000 /dev/zero > ../data
      printf '#!/bin/sh\\necho clang version %s\\n' $INQUEST_VERSION > clang && chmod +x clang
      case $INQUEST_VERSION in 15.0.7 | 16.0.[16]) ;; slow) echo half way there; sleep 60 ;; *) exit 1 ;; esac
      """;

  @TempDir Path home;

  private ToolchainCache cache(long limit) {
    return new ToolchainCache(Folders.under(home), limit);
  }

  private Fetcher own(long limit) {
    return new Fetcher(cache(limit), List.of(new OwnCommand(OWN)));
  }

  private static Toolchain fetch(Fetcher fetcher, Compiler compiler, String version) {
    return fetcher.fetch(new Release(compiler, version), _ -> true, Progress.NONE).orElseThrow();
  }

  private List<String> folders() throws IOException {
    try (var all = Files.list(home.resolve("cache/toolchains"))) {
      return all.map(path -> path.getFileName().toString())
          .filter(name -> !name.startsWith("."))
          .sorted()
          .toList();
    }
  }

  @Test
  void listsTheLastReleaseOfEachSeries() {
    assertThat(own(1 << 20).releases(Compiler.CLANG, Progress.NONE))
        .extracting(Release::version)
        .containsExactly("15.0.7", "16.0.6");
  }

  @Test
  void asksBeforeADownloadAndNotAgainForWhatItHas() {
    var release = new Release(Compiler.CLANG, "16.0.6");
    assertThat(own(1 << 20).fetch(release, _ -> false, Progress.NONE)).isEmpty();
    assertThat(cache(0).list()).isEmpty();
    assertThat(fetch(own(1 << 20), Compiler.CLANG, "16.0.6").name()).isEqualTo("clang 16.0.6");
    assertThat(own(1 << 20).fetch(release, _ -> false, Progress.NONE)).isPresent();
    cache(0).remove("clang-16.0.6", Progress.NONE);
    assertThat(cache(0).list()).isEmpty();
  }

  @Test
  void theLeastLatelyUsedMakeRoom() throws IOException {
    for (String version : List.of("15.0.7", "16.0.1", "15.0.7", "16.0.6")) {
      fetch(own(2500), Compiler.CLANG, version);
    }
    assertThat(folders()).containsExactly("clang-15.0.7", "clang-16.0.6");
  }

  @Test
  void aBrokenCancelledOrKilledInstallLeavesNothing() throws IOException {
    Files.createDirectories(home.resolve("cache/toolchains/clang-1/bin"));
    assertThatThrownBy(() -> fetch(own(1 << 20), Compiler.CLANG, "17.0.1"))
        .isInstanceOf(Fetcher.Missing.class);
    var halfWay =
        new Progress() {
          private volatile boolean reached;

          @Override
          public void report(String activity, double fraction) {
            reached |= activity.contains("half way");
          }

          @Override
          public boolean cancelled() {
            return reached;
          }
        };
    assertThatThrownBy(
            () -> own(1 << 20).fetch(new Release(Compiler.CLANG, "slow"), _ -> true, halfWay))
        .isInstanceOf(CancellationException.class);
    assertThat(folders()).isEmpty();
  }

  @Test
  void saysWhatToInstall() {
    assertThatThrownBy(
            () -> new Fetcher(cache(0), List.of()).releases(Compiler.RUSTC, Progress.NONE))
        .hasMessage("To fetch rustc, install rustup, micromamba, mamba or conda.");
  }

  @Test
  void rustupInstallsIntoTheCacheAlone() throws IOException {

    try (var server = new DistServer()) {
      server.publish("1.75", "1.75.0", COMMIT, "");
      server.publish("nightly-2023-10-02", "1.75.0-nightly", COMMIT, "");
      Fetcher fetcher = server.fetcher(Folders.under(home));
      assertThat(fetcher.releases(Compiler.RUSTC, Progress.NONE))
          .contains(new Release(Compiler.RUSTC, "1.75"));
      Toolchain release = fetch(fetcher, Compiler.RUSTC, "1.75");
      assertThat(release.version()).isEqualTo("1.75.0");
      assertThat(Path.of(release.program())).startsWith(home.resolve("cache/toolchains/rust-1.75"));
      assertThat(fetch(fetcher, Compiler.RUSTC, "nightly-2023-10-02").commit()).contains(COMMIT);
      assertThatThrownBy(() -> fetch(fetcher, Compiler.RUSTC, "nightly-2023-10-03"))
          .isInstanceOf(Fetcher.Missing.class);
      assertThat(folders()).containsExactly("rust-1.75", "rust-nightly-2023-10-02");
    }
  }

  @Test
  void micromambaInstallsFromAChannelAndKeepsNoPackages() throws IOException {
    Optional<Path> micromamba = Processes.find("micromamba");
    assumeTrue(micromamba.isPresent(), "needs micromamba on the PATH");
    Path contents = home.resolve("package");
    String index =
        "\"name\":\"llvm-tools\",\"version\":\"18.1.8\",\"build\":\"0\",\"build_number\":0,\"depends\":[],\"subdir\":\"noarch\"";
    AtomicFiles.write(contents.resolve("info/index.json"), "{" + index + "}");
    AtomicFiles.write(contents.resolve("info/files"), "bin/opt\n");
    AtomicFiles.write(contents.resolve("bin/opt"), "#!/bin/sh\necho LLVM version 18.1.8\n");
    assertThat(contents.resolve("bin/opt").toFile().setExecutable(true)).isTrue();
    Path archive =
        Files.createDirectories(home.resolve("mirror/conda-forge/noarch"))
            .resolve("llvm-tools-18.1.8-0.tar.bz2");
    RealTools.run(contents, "tar", "cjf", archive, "info", "bin");
    long size = Files.size(archive);
    String hash = DigestUtils.sha256Hex(Files.readAllBytes(archive));
    Files.writeString(
        archive.resolveSibling("repodata.json"),
        "{\"packages\":{\"%s\":{%s,\"size\":%d,\"sha256\":\"%s\"}}}"
            .formatted(archive.getFileName(), index, size, hash));

    ToolchainCache cache = cache(1 << 20);
    var conda =
        new Conda(
            micromamba.get(),
            cache.workFolder("conda"),
            archive.getParent().getParent().toUri().toString());
    var offers = new ArrayList<Download>();
    var fetcher = new Fetcher(cache, List.of(conda));
    Release release = fetcher.releases(Compiler.OPT, Progress.NONE).getFirst();
    assertThat(fetcher.fetch(release, offers::add, Progress.NONE).orElseThrow().name())
        .isEqualTo("opt 18.1.8");
    assertThat(offers).containsExactly(new Download(release.name(), "conda-forge", size));
    assertThat(cache.workFolder("conda").resolve("pkgs").toFile().list()).isSubsetOf("cache");
    Path usersList = Folders.userHome().resolve(".conda/environments.txt");
    assertThat(Files.exists(usersList) ? Files.readString(usersList) : "")
        .doesNotContain(home.toString());
  }

  @Test
  void readsCondasOwnAnswer() {
    var answer =
        Json.MAPPER.readTree("{\"rust\":[{\"version\":\"1.75.0\"},{\"version\":\"1.76.0.dev1\"}]}");
    assertThat(Conda.versionsIn(answer, "rust")).containsExactly("1.75.0");
  }

  @Test
  void knowsRustsCalendar() {
    assertThat(RustTrain.day(75)).isEqualTo("2023-12-28");
    assertThat(RustTrain.day(85)).isEqualTo("2025-02-20");
    assertThat(RustTrain.newest(LocalDate.of(2025, 2, 20))).isEqualTo(84);
    assertThat(RustTrain.newest(LocalDate.of(2025, 2, 21))).isEqualTo(85);
  }
}
