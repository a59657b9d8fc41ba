package dev.inquest.bisect.commits;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.command.Syntax;
import dev.inquest.history.PrivateClone;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a probe's commands, here or through a launcher such as srun.
 *
 * <p>A launcher's exit status mixes its own troubles with the command's. So it is given a script
 * that prints a mark before the command and the command's status after it, and nothing else is
 * believed.
 */
final class Launcher {

  private static final Pattern CANCELLED =
      Pattern.compile("\\*\\*\\* (?:STEP|JOB) \\S+ ON \\S+ CANCELLED AT");

  private final List<String> words;
  private final Path scripts;

  /** The launcher failed, so the command's result is unknown. This is never a verdict. */
  static final class Failed extends UserError {
    final boolean started;

    Failed(Exit exit, boolean started) {
      super("The launcher failed with exit status " + exit.status() + ": " + exit.lastLine());
      this.started = started;
    }
  }

  /** {@code scripts} must be on a file system that the other machines share. */
  Launcher(List<String> words, Path scripts) {
    this.words = words;
    this.scripts = scripts;
  }

  Exit run(
      RunningProbe running,
      List<String> command,
      Path folder,
      Map<String, String> variables,
      @Nullable Duration limit,
      Consumer<String> listener) {
    if (words.isEmpty()) {
      return running.run(launch(command, folder, variables, limit).onOutput(listener));
    }
    String mark = "inquest-" + UUID.randomUUID();
    Path script = scripts.resolve(mark + ".sh");
    var launched = new ArrayList<>(words);
    launched.addAll(List.of("/bin/sh", script.toString()));
    var started = new AtomicBoolean();
    var early = new StringBuilder();
    Launch launch =
        launch(launched, folder, variables, limit)
            .clockStartsWhen(started::get)
            .onOutput(listener)
            .onOutput(
                text -> {
                  if (!started.get()) {
                    early.delete(0, Math.max(0, early.length() - 2 * mark.length())).append(text);
                    started.set(early.indexOf(mark + " starts") >= 0);
                  }
                });
    try {
      try {
        Files.writeString(script, script(command, folder, variables, mark));
        running.note("$ " + Syntax.POSIX.join(command));
        return unwrap(running.run(launch), mark);
      } finally {
        Files.deleteIfExists(script);
      }
    } catch (IOException e) {
      throw UserError.cannot("write " + script, e);
    } catch (Launch.CannotStart e) {
      throw new UserError("The launcher is missing. " + e.getMessage(), e);
    }
  }

  private static Launch launch(
      List<String> command, Path folder, Map<String, String> variables, @Nullable Duration limit) {
    Launch launch = PrivateClone.isolate(Processes.command(command)).in(folder).timeLimit(limit);
    variables.forEach(launch::with);
    return launch;
  }

  /** A cancelled job's processes are ended one by one. The pause lets that reach the script too. */
  private static String script(
      List<String> command, Path folder, Map<String, String> variables, String mark) {
    return """
    exec 2>&1
    cd %s || exit 1
    export %s
    echo %s starts
    (exec %s) </dev/null
    status=$?
        sleep 0.2
        printf '\\n%s ends with %%s\\n' $status
    """
        .formatted(
            Syntax.POSIX.quote(folder.toString()),
            Syntax.POSIX.join(
                variables.entrySet().stream()
                    .map(each -> each.getKey() + "=" + each.getValue())
                    .toList()),
            mark,
            Syntax.POSIX.join(command),
            mark);
  }

  private static Exit unwrap(Exit outer, String mark) {
    String output = outer.output();
    int marked = output.indexOf(mark + " starts");
    int start = marked + (mark + " starts").length();
    if (marked >= 0 && outer.timedOut()) {
      return new Exit(outer.status(), true, output.substring(start), outer.cut(), outer.seconds());
    }
    Matcher end = Pattern.compile(mark + " ends with (\\d{1,3})").matcher(output);
    if (marked < 0 || !end.find(start)) {
      throw new Failed(outer, marked >= 0);
    }
    int status = Integer.parseInt(end.group(1));
    var inner =
        new Exit(status, false, output.substring(start, end.start()), outer.cut(), outer.seconds());
    // Slurm fails a whole step when a process of it was killed for memory.
    boolean broke = !outer.succeeded() && !inner.killed(Host.LINUX);
    if (broke || inner.stoppedFromOutside(Host.LINUX) || CANCELLED.matcher(output).find()) {
      throw new Failed(outer, true);
    }
    return inner;
  }
}
