package dev.inquest.model.commits;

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
}
