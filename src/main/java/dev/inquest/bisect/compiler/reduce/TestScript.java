package dev.inquest.bisect.compiler.reduce;

import dev.inquest.command.Syntax;
import dev.inquest.platform.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The test that a reducer runs on each candidate: it must fail on the bad version as the original
 * does, and pass on the good one. Each candidate that does is left in {@link #LATEST}.
 *
 * @param bad a command that lacks only its input
 * @param status how the bad version ends; null when it hangs
 * @param marks what it prints
 * @param seconds of processor time, after which a candidate hangs
 * @param input the name of the candidate, for a reducer that does not pass it
 */
record TestScript(
    List<String> bad,
    @Nullable Integer status,
    List<String> marks,
    @Nullable List<String> good,
    int seconds,
    String input) {
  static final String LATEST = "latest";

  /** Writes the script and what it reads into {@code folder}, and returns the script. */
  Path write(Host host, Path folder) throws IOException {
    Map<String, String> files = files(host, folder);
    for (var file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Path script = folder.resolve(files.keySet().iterator().next());
    if (host != Host.WINDOWS && !script.toFile().setExecutable(true)) {
      throw new IOException("cannot make " + script + " executable");
    }
    return script;
  }

  /** By name, the script first. */
  Map<String, String> files(Host host, Path folder) {
    return host == Host.WINDOWS ? forCmd() : Map.of("test.sh", forShell(folder));
  }

  /** Only the shell's built-in commands run for a candidate that does not fail. */
  private String forShell(Path folder) {
    Syntax sh = Syntax.POSIX;
    String latest = sh.quote(folder.resolve(LATEST).toString());
    var lines = new ArrayList<String>();
    lines.add("#!/bin/sh");
    lines.add("file=${1:-" + sh.quote(input) + "}");
    // llvm-reduce asks again about what it has just accepted, before each of its passes.
    lines.add("cmp -s \"$file\" " + latest + " && exit 0");
    lines.add("ulimit -c 0");
    lines.add("ulimit -t " + seconds);
    lines.add("out=$(" + sh.join(bad) + " \"$file\" 2>&1 >/dev/null)");
    lines.add(
        status == null
            ? "case $?$out in 137*|152*|*'Killed signal'*|*'time limit exceeded'*) ;; *) exit 1 ;;"
                + " esac"
            : "[ $? -eq " + status + " ] || exit 1");
    marks.forEach(mark -> lines.add("case $out in *" + sh.quote(mark) + "*) ;; *) exit 1 ;; esac"));
    if (good != null) {
      lines.add(sh.join(good) + " \"$file\" >/dev/null 2>&1 || exit 1");
    }
    lines.add("cp \"$file\" " + latest + ".$$ && mv -f " + latest + ".$$ " + latest);
    return String.join("\n", lines) + "\n";
  }

  /** cmd has no safe quoting, so arguments and marks stay in files of their own. */
  private Map<String, String> forCmd() {
    var files = new LinkedHashMap<String, String>();
    files.put("test.cmd", "");
    var lines =
        new ArrayList<>(
            List.of(
                "@echo off", "set \"file=%~1\"", "if not defined file set \"file=" + input + "\""));
    lines.add(call(bad, "bad.rsp", files) + " >nul 2>\"%file%.log\"");
    lines.add("if not %errorlevel%==" + status + " goto no");
    for (int i = 0; i < marks.size(); i++) {
      // findstr reads a backslash as an escape even in a literal string.
      files.put("mark" + i + ".txt", marks.get(i).replace("\\", "\\\\") + "\r\n");
      lines.add("findstr /l /g:\"%~dp0mark" + i + ".txt\" \"%file%.log\" >nul || goto no");
    }
    if (good != null) {
      lines.add(call(good, "good.rsp", files) + " >nul 2>&1 || goto no");
    }
    lines.add(
        "copy /y \"%file%\" \"%file%.log\" >nul && move /y \"%file%.log\" \"%~dp0"
            + LATEST
            + "\" >nul");
    lines.addAll(List.of("exit /b 0", ":no", "del \"%file%.log\"", "exit /b 1"));
    files.put("test.cmd", String.join("\r\n", lines) + "\r\n");
    return files;
  }

  private static String call(List<String> command, String name, Map<String, String> files) {
    String program = command.getFirst();
    List<String> arguments = command.subList(1, command.size());
    boolean cl = arguments.indexOf("--driver-mode=cl") == 0;
    boolean llvmTool = program.matches("(?i).*\\b(?:opt|llc)[^\\\\/]*");
    // Each program has its own rules for a response file.
    Syntax syntax = cl || llvmTool ? Syntax.WINDOWS : Syntax.POSIX;
    files.put(
        name,
        program.matches("(?i).*rustc[^\\\\/]*")
            ? String.join("\n", arguments)
            : syntax.join(arguments));
    return "\""
        + program.replace("%", "%%")
        + "\""
        + (cl ? " --driver-mode=cl" : "")
        + " \"@%~dp0"
        + name
        + "\" \"%file%\"";
  }
}
