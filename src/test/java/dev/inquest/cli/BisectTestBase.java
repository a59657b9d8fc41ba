package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.history.ScratchRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A repository to write a history in, and the command line to search it. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the probes are shell scripts")
abstract class BisectTestBase {
  /** The test of a history in which the bug is a file. */
  static final String NO_BUG = "test ! -e bug";

  @TempDir Path temp;
  Path home;
  ScratchRepository repository;

  @BeforeEach
  void makeRepository() {
    home = temp.resolve("home with space");
    repository = new ScratchRepository(temp.resolve("repository"));
  }

  /** Returns the culprit. */
  String simpleHistory(int before, int after) {
    String culprit = repository.filler(before).write("bug", "").commit("Add the bug");
    repository.filler(after);
    return culprit;
  }

  /**
   * From the first commit to the last, unless the options name ends. {@code test} is for the shell.
   */
  List<String> arguments(String test, Object... options) {
    var words = new ArrayList<>(List.of("bisect", "commits", "--format", "json"));
    List.of(options).forEach(option -> words.add(option.toString()));
    if (!words.contains("--repo")) {
      words.addAll(List.of("--repo", repository.folder.toString()));
    }
    if (!words.contains("--good") && !words.contains("--bad")) {
      words.addAll(List.of("--good", repository.first(), "--bad", repository.last()));
    }
    words.addAll(test.isEmpty() ? List.of() : List.of("--", "sh", "-c", test));
    return words;
  }

  CliRun bisect(String test, Object... options) {
    return CliRun.of(home, arguments(test, options).toArray());
  }

  CliRun resume(Object... options) {
    var words = new ArrayList<Object>(List.of("bisect", "resume", "last", "--format", "json"));
    words.addAll(List.of(options));
    return CliRun.of(home, words.toArray());
  }

  Path file(String name, String text) throws IOException {
    Path file = Files.writeString(temp.resolve(name), text);
    assertThat(file.toFile().setExecutable(text.startsWith("#!"))).isTrue();
    return file;
  }

  static void assertFinds(CliRun run, String culprit) {
    assertThat(run.status()).as(run.err() + run.out()).isZero();
    assertThat(run.json().get("culprit").asString()).as(run.err()).isEqualTo(culprit);
  }

  /** The commits that the search probed, without the probes that confirm its answer. */
  static List<String> probed(CliRun run) {
    return run.json().get("probes").findValuesAsString("point").stream()
        .filter(point -> !point.contains(" "))
        .toList();
  }

  static List<String> candidates(CliRun run) {
    assertThat(run.status()).as(run.err()).isOne();
    assertThat(run.json().has("culprit")).isFalse();
    return run.json().get("candidates").valueStream().map(node -> node.asString()).toList();
  }
}
