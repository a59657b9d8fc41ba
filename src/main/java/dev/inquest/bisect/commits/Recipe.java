package dev.inquest.bisect.commits;

import dev.inquest.history.GitRepository;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to probe one commit.
 *
 * @param build a line for the shell
 * @param test a program and its arguments
 * @param folder where both run; null for a checkout of the commit
 * @param apply commits to put on each probe that lacks them
 * @param launcher the words that go before each command, to run it on another machine
 * @param buildSeconds the time limit of the build
 * @param testSeconds that of the test; when null, it follows from how long probes have taken
 */
public record Recipe(
    @Nullable String build,
    List<String> test,
    @Nullable String folder,
    List<String> apply,
    List<String> launcher,
    @Nullable Double buildSeconds,
    @Nullable Double testSeconds) {

  public boolean checksOut() {
    return folder == null;
  }

  Recipe resolved(GitRepository git) {
    if ((buildSeconds != null && !(buildSeconds > 0))
        || (testSeconds != null && !(testSeconds > 0))) {
      throw new UserError("A time limit must be more than 0 seconds");
    }
    if (!checksOut() && !apply.isEmpty()) {
      throw new UserError("A commit cannot be applied without a checkout");
    }
    if (checksOut() && Processes.find("git").isEmpty()) {
      throw new UserError("Checking commits out needs git on the PATH");
    }
    List<String> fixes = apply.stream().map(fix -> git.resolve(fix, "HEAD")).toList();
    return new Recipe(build, test, folder, fixes, launcher, buildSeconds, testSeconds);
  }
}
