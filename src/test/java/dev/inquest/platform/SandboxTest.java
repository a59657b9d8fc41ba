package dev.inquest.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inquest.RealTools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
  @TempDir Path work;
  @TempDir Path elsewhere;

  private Launch inside(Sandbox sandbox, String... words) {
    RealTools.need("bwrap", "sandbox-exec");
    assumeTrue(
        Sandbox.whyNone().isEmpty() || System.getenv("INQUEST_NEED_TOOLS") != null,
        Sandbox.whyNone().orElse(""));
    return Processes.command(words).in(work).inside(sandbox).timeLimit(Duration.ofSeconds(60));
  }

  private Exit shell(Sandbox sandbox, String line) {
    return inside(sandbox, "/bin/sh", "-c", line).run(Progress.NONE);
  }

  private Exit compile(Sandbox sandbox, String source) throws IOException {
    Files.writeString(work.resolve("a.c"), source);
    return inside(sandbox, RealTools.need("gcc", "clang").toString(), "a.c").run(Progress.NONE);
  }

  @Test
  void aSourceCannotReadAFileInTheHomeFolder() throws IOException {
    Path secret = Files.writeString(elsewhere.resolve("secret.h"), "#error the password\n");
    String source = "#include \"" + secret + "\"\n";
    String home = System.getProperty("user.home");
    System.setProperty("user.home", elsewhere.toString());
    try {
      var sandbox = Sandbox.writingTo(work);
      for (Sandbox tried : List.of(sandbox, sandbox.reading(List.of(elsewhere)))) {
        Exit exit = compile(tried, source);
        assertTrue(exit.output().contains("secret.h"), exit.output());
        assertFalse(exit.output().contains("the password"), exit.output());
      }
      Exit allowed = compile(sandbox.reading(List.of(secret)), source);
      assertTrue(allowed.output().contains("the password"), allowed.output());
    } finally {
      System.setProperty("user.home", home);
    }
  }

  @Test
  void aProgramCannotReachAListenerOnLoopback() throws IOException {
    try (var listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      listener.configureBlocking(false);
      String source =
          """
          #include <arpa/inet.h>
          int main(void) {
            struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(%d)};
            to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
            return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) ? 7 : 0;
          }
          """
              .formatted(listener.socket().getLocalPort());
      assertTrue(compile(Sandbox.writingTo(work), source).succeeded());
      assertEquals(7, inside(Sandbox.writingTo(work), "./a.out").run(Progress.NONE).status());
      assertNull(listener.accept());
      assertEquals(0, Processes.command("./a.out").in(work).run(Progress.NONE).status());
    }
  }

  @Test
  void onlyItsOwnFolderCanBeChanged() {
    var sandbox = Sandbox.writingTo(work).reading(List.of(elsewhere));
    shell(sandbox, "echo > own; echo > '" + elsewhere + "/other'");
    assertTrue(Files.exists(work.resolve("own")));
    assertFalse(Files.exists(elsewhere.resolve("other")));
  }

  @Test
  void itSeesOnlyTheVariablesThatItWasGiven() {
    Exit exit =
        inside(Sandbox.writingTo(work), "/usr/bin/env").with("GIVEN", "1").run(Progress.NONE);
    assertEquals(
        List.of("GIVEN", "HOME", "PATH", "TMPDIR"),
        exit.output()
            .lines()
            .map(line -> line.substring(0, line.indexOf('=')))
            .filter(name -> !name.matches("PWD|INQUEST_TREE_.*|__CF_.*"))
            .sorted()
            .toList());
  }

  @Test
  void aCrashKeepsItsSignal() {
    Exit exit = shell(Sandbox.writingTo(work), "kill -SEGV $$");
    assertEquals("SIGSEGV", exit.crash(Host.CURRENT));
    assertEquals("", exit.output());
  }

  @Test
  void aProgramFindsItsInstallationThroughALinkButNotWhatLiesBesideIt() throws IOException {
    Path prefix = elsewhere.resolve("prefix");
    AtomicFiles.write(prefix.resolve("lib/part"), "library\n");
    AtomicFiles.write(prefix.resolve("credentials"), "token\n");
    Path tool = prefix.resolve("bin/tool");
    AtomicFiles.write(tool, "#!/bin/sh\ncd '" + prefix + "'; cat lib/part credentials\n");
    inside(Sandbox.writingTo(work), "true");
    assertTrue(tool.toFile().setExecutable(true));
    Path link = Files.createSymbolicLink(elsewhere.resolve("link"), tool);
    String output = inside(Sandbox.writingTo(work), link.toString()).run(Progress.NONE).output();
    assertTrue(output.startsWith("library\n") && !output.contains("token"), output);
  }

  @Test
  void itIsEndedPastItsLimits() throws IOException {
    var sandbox = Sandbox.writingTo(work);
    compile(
        sandbox,
        """
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        int main(void) { memset(malloc(64 << 20), 1, 64 << 20); pause(); }
        """);
    Exit greedy = inside(sandbox.withLimits(32 << 20, 1 << 30), "./a.out").run(Progress.NONE);
    assertTrue(greedy.killed(Host.CURRENT));
    assertEquals("Stopped by the sandbox: it used more than 32 MiB of memory", greedy.lastLine());

    Exit wordy =
        shell(sandbox.withLimits(1 << 30, 1 << 20), "head -c 2000000 /dev/zero > big; sleep 60");
    assertEquals("Stopped by the sandbox: it wrote more than 1 MiB", wordy.lastLine());

    Exit slow = inside(sandbox, "sleep", "60").timeLimit(Duration.ofMillis(100)).run(Progress.NONE);
    assertTrue(slow.timedOut());
  }

  @Test
  void whatItLeavesRunningIsEnded() {
    Exit exit = shell(Sandbox.writingTo(work), "sleep 61.25 & echo started");
    assertEquals("started\n", exit.output());
    assertEquals(
        Optional.empty(),
        ProcessHandle.allProcesses()
            .filter(one -> one.info().commandLine().orElse("").endsWith("sleep 61.25"))
            .findAny());
  }

  @Test
  void onMacOsPathsAreParametersAndVariablesAreSetInside() throws IOException {
    Path odd = Files.createDirectory(elsewhere.resolve("a) (allow default"));
    List<String> words =
        Sandbox.writingTo(work)
            .reading(List.of(odd, elsewhere))
            .wrap(Host.MAC, List.of("cc", "a.c"), work, Map.of("A", "1"), elsewhere);
    assertEquals(
        List.of("-D", "WRITABLE=" + work.toRealPath(), "-D", "READABLE1=" + odd.toRealPath(), "-p"),
        words.subList(1, 6));
    assertTrue(words.get(6).contains("(deny default)") && words.get(6).contains("\"READABLE1\""));
    assertFalse(words.get(6).contains("allow default"));
    assertEquals(
        List.of("/usr/bin/env", "--", "A=1", "HOME=" + work, "TMPDIR=" + work, "cc", "a.c"),
        words.subList(7, words.size()));
  }
}
