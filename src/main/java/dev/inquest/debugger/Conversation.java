package dev.inquest.debugger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.Json;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One debugger process that answers questions, a line of JSON for each. */
final class Conversation implements AutoCloseable {
  private static final int POLL_MILLIS = 50;

  private final String name;
  private final Path folder;
  private final Duration timeLimit;
  private final OutputStream questions;
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private final StringBuilder line = new StringBuilder();
  private final Thread runner;
  private volatile boolean closed;
  private volatile @Nullable String whyEnded;
  private int asked;

  /** {@code folder} is deleted when the debugger ends. */
  Conversation(String name, Launch launch, Path folder, Duration timeLimit) throws IOException {
    this.name = name;
    this.folder = folder;
    this.timeLimit = timeLimit;
    Pipe pipe = Pipe.open();
    questions = Channels.newOutputStream(pipe.sink());
    launch
        .input(Channels.newInputStream(pipe.source()))
        .outputLimit(4096)
        .onOutput(this::collectAnswers);
    runner = Thread.ofPlatform().daemon().start(() -> run(launch));
  }

  private void run(Launch launch) {
    try {
      whyEnded = Debugger.whyEnded(folder, launch.run(Progress.NONE));
    } catch (UserError e) {
      whyEnded = e.getMessage();
    } catch (CancellationException _) {
      whyEnded = "it was stopped";
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private void collectAnswers(String piece) {
    line.append(piece);
    for (int end; (end = line.indexOf("\n")) >= 0; line.delete(0, end + 1)) {
      if (line.charAt(0) == '{') {
        answers.add(line.substring(0, end));
      }
    }
  }

  boolean isOpen() {
    return !closed && whyEnded == null;
  }

  /**
   * A debugger that takes too long is ended. A question that is cancelled only loses its answer.
   */
  JsonNode ask(Map<String, Object> question, Progress progress) {
    question.put("id", ++asked);
    long deadline = System.nanoTime() + timeLimit.toNanos();
    try {
      questions.write((Json.MAPPER.writeValueAsString(question) + "\n").getBytes(UTF_8));
      while (true) {
        String ended = whyEnded;
        String answer = answers.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        JsonNode read = answer == null ? null : Json.MAPPER.readTree(answer);
        if (read != null && read.path("id").asInt() == asked) {
          return read;
        } else if (read == null && ended != null) {
          throw new UserError(name + " ended before it answered: " + ended);
        } else if (System.nanoTime() > deadline) {
          close();
          throw new UserError(
              name + " gave no answer in " + timeLimit.toSeconds() + " s, and was ended");
        }
        progress.checkCancelled();
      }
    } catch (IOException e) {
      throw UserError.cannot("reach " + name, e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  @Override
  public void close() {
    closed = true;
    runner.interrupt();
    try {
      questions.close();
      runner.join();
    } catch (IOException _) {
      // The interrupt ends it all the same.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
