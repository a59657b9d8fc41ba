package dev.inquest.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FoldersTest {
  private static final Path HOME = Path.of("home").toAbsolutePath();

  @Test
  void eachSystemHasItsOwnPlaces() {
    Folders linux =
        Folders.of(Host.LINUX, Map.of("XDG_CACHE_HOME", "fast", "XDG_DATA_HOME", ""), HOME);
    assertThat(linux.cases()).isEqualTo(HOME.resolve(".local/share/inquest/cases"));
    assertThat(linux.cache()).isEqualTo(Path.of("fast/inquest"));
    assertThat(Folders.of(Host.MAC, Map.of(), HOME).cache())
        .isEqualTo(HOME.resolve("Library/Caches/Inquest"));
    assertThat(
            Folders.of(Host.WINDOWS, Map.of("LOCALAPPDATA", HOME.resolve("Local").toString()), HOME)
                .runs())
        .isEqualTo(HOME.resolve("Local/Inquest/runs"));
  }

  @Test
  void oneVariableReplacesThemAll() {
    for (Host host : Host.values()) {
      assertThat(Folders.of(host, Map.of("INQUEST_HOME", "mine"), HOME))
          .isEqualTo(Folders.under(Path.of("mine")));
    }
  }

  @Test
  void onlyLinuxCanLackADisplay() {
    assertThat(Host.named("Windows 11").hasDisplay(Map.of())).isTrue();
    assertThat(Host.named("Mac OS X").hasDisplay(Map.of())).isTrue();
    assertThat(Host.named("Linux").hasDisplay(Map.of("DISPLAY", ""))).isFalse();
    assertThat(Host.named("FreeBSD").hasDisplay(Map.of("DISPLAY", ":0"))).isTrue();
  }
}
