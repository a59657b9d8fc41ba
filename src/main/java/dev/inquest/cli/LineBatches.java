package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;

/**
 * Reads lines ahead. A file or a busy pipe comes in large batches, and a program that waits for
 * each answer gets it at once.
 */
final class LineBatches {
  private static final int LARGEST = 1 << 17;

  /** No line can equal it. */
  private static final String END = "\n";

  private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(LARGEST);
  private boolean ended;

  LineBatches(InputStream in) {
    Thread.ofPlatform().daemon().start(() -> read(in));
  }

  private void read(InputStream in) {
    try {
      var reader = new BufferedReader(new InputStreamReader(in, UTF_8), 1 << 16);
      try {
        for (String line; (line = reader.readLine()) != null; ) {
          lines.put(line);
        }
      } catch (IOException _) {
        // A read error counts as the end of the input.
      }
      lines.put(END);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  boolean ended() {
    return ended;
  }

  /** Waits for a line or the end, and takes all that have come. */
  List<String> next() {
    var batch = new ArrayList<String>();
    try {

      batch.add(lines.take());
      lines.drainTo(batch);
      ended = batch.remove(END);
      return batch;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
