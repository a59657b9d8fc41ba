package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.platform.CappedText;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A cluster of one node on loopback, with its own key, ports and folders. */
class BisectSlurmTest extends BisectTestBase {

  private final List<Thread> daemons = new ArrayList<>();
  private final CappedText said = new CappedText(20_000);

  @Test
  void runsProbesAsJobsAndGivesNoVerdictForACancelledOne() throws Exception {
    List.of("munged", "slurmctld", "slurmd", "srun", "sinfo", "scancel").forEach(RealTools::need);
    String settings = startCluster();
    String culprit = simpleHistory(2, 2);
    Path cancel = file("cancel", "");
    String test =
        "test -n \"$SLURM_JOB_ID\" || exit 125; if rm "
            + cancel
            + "; then scancel $SLURM_JOB_ID; sleep 60; fi; "
            + NO_BUG;
    CliRun run = bisect(test, "--jobs", 2, "--launcher", "env " + settings + " srun -n 1");
    assertFinds(run, culprit);
    assertThat(cancel).doesNotExist();
    assertThat(run.json().get("probes").findValuesAsString("verdict")).doesNotContain("skip");
  }

  private String startCluster() throws Exception {
    byte[] secret = new byte[128];
    new SecureRandom().nextBytes(secret);
    Path key = Files.write(temp.resolve("munge.key"), secret);
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    Files.createDirectories(temp.resolve("state"));
    Files.createDirectories(temp.resolve("spool"));
    // Newer versions would otherwise ask systemd for a cgroup.
    if (!RealTools.run(temp, "slurmd", "-V").matches("(?s)\\D*2[0-3]\\..*")) {
      file("cgroup.conf", "CgroupPlugin=disabled\n");
    }
    String settings = "SLURM_CONF=" + file("slurm.conf", configuration());
    start(
        "munged",
        "--foreground",
        "--force",
        "--key-file=" + key,
        "--socket=" + temp.resolve("munge.socket"),
        "--pid-file=" + temp.resolve("munge.pid"),
        "--seed-file=" + temp.resolve("munge.seed"));
    await(() -> Files.exists(temp.resolve("munge.socket")));
    start("env", settings, "slurmctld", "-D");
    start("env", settings, "slurmd", "-D", "-N", "localhost");
    await(
        () ->
            Processes.command("env", settings, "sinfo", "-h", "-o", "%t")
                .run(Progress.NONE)
                .output()
                .strip()
                .equals("idle"));
    return settings;
  }

  private String configuration() throws IOException {
    return """
    ClusterName=test
    SlurmctldHost=localhost(127.0.0.1)
    SlurmctldPort=%3$d
    SlurmdPort=%4$d
    SlurmUser=%2$s
    SlurmdUser=%2$s
    AuthInfo=socket=%1$s/munge.socket
    CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
    ProctrackType=proctrack/linuxproc
    TaskPlugin=task/none
    MpiDefault=none
    MailProg=/bin/true
    SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU
    SlurmdParameters=config_overrides
    ReturnToService=2
    StateSaveLocation=%1$s/state
    SlurmdSpoolDir=%1$s/spool
    SlurmctldPidFile=%1$s/slurmctld.pid
    SlurmdPidFile=%1$s/slurmd.pid
    NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
    PartitionName=all Nodes=localhost Default=YES State=UP
    """
        .formatted(temp, System.getProperty("user.name"), freePort(), freePort());
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private void start(String... command) {
    daemons.add(
        Thread.ofPlatform()
            .start(
                () -> {
                  try {
                    Processes.command(command).in(temp).onOutput(said::append).run(Progress.NONE);
                  } catch (CancellationException _) {
                    // The test is over.
                  }
                }));
  }

  private void await(Callable<Boolean> condition) throws Exception {
    for (int i = 0; !condition.call(); i++) {
      assertThat(i < 1000 && daemons.stream().allMatch(Thread::isAlive))
          .as(said.toString())
          .isTrue();
      TimeUnit.MILLISECONDS.sleep(100);
    }
  }

  @AfterEach
  void stopCluster() throws InterruptedException {
    for (Thread daemon : daemons.reversed()) {
      daemon.interrupt();
      daemon.join();
    }
  }
}
