package dev.inquest.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A process tree on Linux or macOS.
 *
 * <p>The program gets a session of its own, and a mark in its environment for the daemons that
 * leave the session. A small shell, the guard, waits for the end of its input and then ends all
 * that has either. Its input ends when the run does, and also when Inquest is killed.
 */
final class GuardedSession implements ProcessTree {
  private static final String LINUX_MEMBERS =
      """
      members() {
        for f in $(grep -lsaz -e "^$mark=" -e ") [^Z] [0-9]* [0-9]* $leader " \
            /proc/[0-9]*/environ /proc/[0-9]*/stat); do f=${f#/proc/}; echo "${f%/*}"; done
      }
      """;
  private static final String MAC_MEMBERS =
      """
      members() {
        ps -axwwE -o pid=,pgid=,state=,command= |
          awk -v g="$leader" -v m="$mark" '$3 !~ /Z/ && ($2 == g || index($0, m "=1")) {print $1}'
      }
      """;

  // TERM comes first, so that a launcher such as srun can cancel its job on another machine.
  private static final String GUARD =
      """
      mark=$1
      read -r leader || leader=none
      read -r _
      round=0
      while left=$(members); [ -n "$left" ] && [ $round -lt 60 ]; do
        if [ $round = 0 ]; then kill -TERM $left; elif [ $round -ge 20 ]; then kill -KILL $left; fi
        if [ $round -lt 3 ]; then sleep 0.01; else sleep 0.1; fi
        round=$((round + 1))
      done
      """;

  private final Host host;
  private final String mark =
      "INQUEST_TREE_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Process guard;
  private @Nullable Process leader;

  GuardedSession(Host host) throws IOException {
    this.host = host;
    String script = (host == Host.MAC ? MAC_MEMBERS : LINUX_MEMBERS) + GUARD;
    var builder =
        new ProcessBuilder(inNewSession(host, List.of("/bin/sh", "-c", script, "guard", mark)));
    builder.environment().put("LC_ALL", "C");
    guard = builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }

  /** Both helpers become the program, so its id and exit status are its own. */
  static List<String> inNewSession(Host host, List<String> arguments) {
    var words =
        new ArrayList<>(
            host == Host.MAC
                ? List.of(
                    "/usr/bin/perl",
                    "-MPOSIX",
                    "-e",
                    "setsid; exec {$ARGV[0]} @ARGV; exit 127",
                    "--")
                : List.of("setsid"));
    words.addAll(arguments);
    return words;
  }

  @Override
  public Process start(ProcessBuilder builder) throws IOException {
    builder.environment().put(mark, "1");
    Process process = builder.command(inNewSession(host, builder.command())).start();
    leader = process;
    guard.getOutputStream().write((process.pid() + "\n").getBytes(UTF_8));
    guard.getOutputStream().flush();
    return process;
  }

  @Override
  public void close() {
    // A child that has shed both the session and the mark can still be known by its parent.
    var known = new ArrayList<ProcessHandle>();
    if (leader != null && leader.isAlive()) {
      known.add(leader.toHandle());
      leader.descendants().forEach(known::add);
    }
    try {
      guard.getOutputStream().close();
    } catch (IOException _) {
      // Someone ended the guard; what is known is ended below.
    }
    guard.onExit().join();
    known.forEach(ProcessHandle::destroyForcibly);
  }
}
