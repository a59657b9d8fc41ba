package dev.inquest.symbols.store;

import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** One HTTP download. The target file is written completely or not at all. */
final class FileRequest {
  static final int OK = 200;

  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(new Proxies(System.getenv()))
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();

  private final URI address;
  private final Path target;
  private final long limit;
  private volatile long received;
  private volatile @Nullable Duration retryAfter;
  private volatile long expected = -1;

  FileRequest(URI address, Path target, long limit) {
    this.address = address;
    this.target = target;
    this.limit = limit;
  }

  /**
   * Returns the reply's status. Gives up when nothing has arrived for as long as {@code
   * idleTimeout}.
   */
  int run(String activity, Duration idleTimeout, Progress progress) throws IOException {
    var task = new FutureTask<>(this::transfer);
    Thread thread = Thread.ofVirtual().start(task);
    try {
      long seen = 0;
      long since = System.nanoTime();
      while (true) {
        progress.checkCancelled();
        progress.report(activity, expected > 0 ? Math.min(0.99, (double) seen / expected) : -1);
        try {
          return task.get(100, TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
          since = received == seen ? since : System.nanoTime();
          seen = received;
          if (System.nanoTime() - since > idleTimeout.toNanos()) {
            throw new HttpTimeoutException("nothing arrived for " + idleTimeout.toSeconds() + " s");
          }
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UserError refused) {
        throw refused;
      }
      throw e.getCause() instanceof IOException io
          ? io
          : new IOException("its reply is invalid", e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      stop(thread);
    }
  }

  /** How long the reply asked its client to wait. */
  Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** Seconds, or a date. */
  private static Optional<Duration> delay(String header) {
    try {
      return Optional.of(
          header.matches("\\d{1,9}")
              ? Duration.ofSeconds(Long.parseLong(header))
              : Duration.between(
                  Instant.now(),
                  DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from)));
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  /** Waits for the partial file to be removed. */
  private static void stop(Thread thread) {
    thread.interrupt();
    try {
      thread.join(5000);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private int transfer() throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(address)
            .header("User-Agent", "Microsoft-Symbol-Server/10.0 Inquest")
            .header("Accept-Encoding", "gzip")
            .build();
    var response = CLIENT.send(request, HttpResponse.BodyHandlers.ofInputStream());
    retryAfter =
        response.headers().firstValue("Retry-After").flatMap(FileRequest::delay).orElse(null);
    try (InputStream body = response.body()) {
      if (response.statusCode() == OK) {
        expected = response.headers().firstValueAsLong("Content-Length").orElse(-1);
        var counted = BoundedInputStream.builder().setInputStream(body).get();
        boolean zipped = response.headers().allValues("Content-Encoding").contains("gzip");
        InputStream content = zipped ? new GZIPInputStream(counted, 1 << 16) : counted;
        AtomicFiles.write(target, out -> copy(content, counted, out));
      }
      return response.statusCode();
    }
  }

  private void copy(InputStream in, BoundedInputStream counted, OutputStream out)
      throws IOException {
    byte[] buffer = new byte[1 << 16];
    long total = 0;
    for (int count; (count = in.read(buffer)) >= 0; ) {
      total += count;
      if (Math.max(total, expected) > limit) {
        throw new IOException("the file is larger than the symbol cache");
      }
      out.write(buffer, 0, count);
      received = counted.getCount();
    }
  }
}
