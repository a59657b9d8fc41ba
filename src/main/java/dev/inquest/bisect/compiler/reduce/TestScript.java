package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.command.Syntax;
import dev.inquest.platform.Host;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/**
 * The test that another reducer runs on each candidate. It is a script that only hands the
 * candidate to us and waits for the verdict, so that no second oracle can disagree with the first.
 */
final class TestScript {
  private static final String ASKED = ".asked";

  private final Host host;
  private final Path folder;
  private final Path script;

  /** {@code input} is the name of the candidate, for a reducer that does not pass it. */
  TestScript(Host host, Path scratch, String input) throws IOException {
    this.host = host;
    folder = Files.createDirectories(scratch.resolve("tests"));
    script = scratch.resolve(host == Host.WINDOWS ? "test.cmd" : "test.sh");
    Files.writeString(script, host == Host.WINDOWS ? forCmd(input) : forShell(input));
    if (host != Host.WINDOWS && !script.toFile().setExecutable(true)) {
      throw new IOException("cannot make " + script + " executable");
    }
  }

  Path script() {
    return script;
  }

  /** The FIFO is opened read-write, so that neither side blocks in open(). */
  private String forShell(String input) {
    return """
    #!/bin/sh
    me=%s/$$
    mkfifo "$me.verdict" && cp "${1:-%s}" "$me" || exit 1
    exec 3<>"$me.verdict"
    : >"$me%s"
    read -r verdict <&3
    exit "${verdict:-1}"
    """
        .formatted(Syntax.POSIX.quote(folder.toString()), input, ASKED);
  }

  /** cmd has no named pipes and no process id, so mkdir claims a random name and it polls. */
  private static String forCmd(String input) {
    return """
    @echo off
    set "file=%~1"
    if not defined file set "file=INPUT"
    :name
    set "me=%~dp0tests\\%random%%random%"
    mkdir "%me%.taken" 2>nul || goto name
    copy /y /b "%file%" "%me%" >nul || exit /b 1
    type nul >"%me%.asked"
    :wait
    if exist "%me%.0" exit /b 0
    if exist "%me%.1" exit /b 1
    cmd /d /c exit
    goto wait
    """
        .replace("INPUT", input)
        .replace("\n", "\r\n");
  }

  /** The candidates that have come since the last call. */
  List<Path> asked() throws IOException {
    var candidates = new ArrayList<Path>();
    try (var markers = Files.newDirectoryStream(folder, "*" + ASKED)) {
      for (Path marker : markers) {
        Files.delete(marker);
        candidates.add(folder.resolve(FilenameUtils.getBaseName(marker.toString())));
      }
    }
    return candidates;
  }

  /** Links are not followed: the folder is the reducer's, and may be a sandbox's. */
  void answer(Path candidate, Predicate<String> test) throws IOException {
    String status;
    try (var in = Files.newInputStream(candidate, LinkOption.NOFOLLOW_LINKS)) {
      status = test.test(new String(in.readAllBytes(), ISO_8859_1)) ? "0" : "1";
    }
    Files.delete(candidate);
    if (host == Host.WINDOWS) {
      Files.createFile(Path.of(candidate + "." + status));
      return;
    }
    Path pipe = Path.of(candidate + ".verdict");
    try (var out =
        FileChannel.open(
            pipe, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      Files.delete(pipe);
      out.write(ISO_8859_1.encode(status + "\n"));
    }
  }
}
