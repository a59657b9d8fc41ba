package dev.inquest.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PathHintsTest {
  @Test
  void onWindowsOnlyTheHomeDriveIsTrusted() {
    var hints = new PathHints(Host.WINDOWS, "C:\\Users\\me", List.of());
    assertThat(List.of("C:\\bin\\clang.exe", "c:/console/a.dll")).allMatch(hints::allows);
    assertThat(
            List.of(
                "\\\\host\\share\\a.dll",
                "//host/share/a",
                "\\\\?\\UNC\\host\\a",
                "\\??\\C:\\a",
                "Z:\\a.dll",
                "C:a",
                "a.dll",
                "C:\\x\\con",
                "C:\\COM1.dll"))
        .noneMatch(hints::allows);
  }

  @Test
  void elsewhereDevicesAndRemoteMountsAreNot() {
    var hints =
        new PathHints(
            Host.LINUX,
            "/home/me",
            List.of("host:/x /mnt/my\\040share nfs4 rw 0 0", "/dev/sda /mnt ext4 rw 0 0"));
    assertThat(List.of("/usr/bin/clang", "/mnt/a", "/development/a")).allMatch(hints::allows);
    assertThat(
            List.of(
                "/mnt/my share/a",
                "/net/host/a",
                "//host/a",
                "/dev/stdin",
                "/proc/self/exe",
                "./a"))
        .noneMatch(hints::allows);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link needs a privilege")
  void linksAreFollowedOnlyToPlainLocalFiles(@TempDir Path temporary) throws IOException {
    Path root = temporary.toRealPath();
    Path local = Files.createFile(Files.createDirectory(root.resolve("local")).resolve("a"));
    Files.createFile(Files.createDirectory(root.resolve("remote")).resolve("a"));
    Files.createSymbolicLink(root.resolve("near"), Path.of("local"));
    Files.createSymbolicLink(root.resolve("far"), root.resolve("remote"));
    Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
    var hints = new PathHints(Host.LINUX, "/", List.of("host:/x " + root + "/remote nfs rw 0 0"));
    assertThat(hints.follow(root + "/near/../near/a")).contains(local);
    for (String hint : List.of("far/a", "local/../remote/a", "loop", "local", "absent", "a\0")) {
      assertThat(hints.follow(root + "/" + hint)).isEmpty();
    }
  }
}
