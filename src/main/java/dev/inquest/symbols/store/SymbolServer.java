package dev.inquest.symbols.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.binary.Bytes;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Durations;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpTimeoutException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A SymSrv, SSQP, debuginfod or Breakpad server. They differ only in their paths. */
public final class SymbolServer {
  /** debuginfod may have to unpack a package before it answers. */
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  private static final int HIGHEST_PORT = 65_535;

  private static final int TOO_MANY_REQUESTS = 429;
  private static final int UNAVAILABLE = 503;

  /** Object stores say 403 for what they lack. */
  private static final Set<Integer> MISSING = Set.of(400, 403, 404, 410);

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final int MOST_TRIES = 3;

  private final String address;
  private final Duration idleTimeout;
  private @Nullable String outage;
  private @Nullable Boolean debuginfod;

  public SymbolServer(String address) {
    this(address, IDLE_TIMEOUT);
  }

  public SymbolServer(String address, Duration idleTimeout) {
    this.address = address.strip().replaceFirst("/+$", "");
    this.idleTimeout = idleTimeout;
    if (!isAddress(this.address)) {
      outage = "it is not an address of the form http(s)://host/path";
    }
  }

  /** Rejects a malformed address. The message does not quote it, as it may hold a password. */
  public static void check(String address) {
    if (!isAddress(address.strip())) {
      throw new UserError(
          "A symbol server's address must be http(s)://host/path, with no user name or query.");
    }
  }

  private static boolean isAddress(String text) {
    try {
      var uri = new URI(text);
      return List.of("http", "https")
              .contains(String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT))
          && uri.getHost() != null
          && uri.getPort() <= HIGHEST_PORT
          && uri.getUserInfo() == null
          && uri.getQuery() == null
          && uri.getFragment() == null;
    } catch (URISyntaxException _) {
      return false;
    }
  }

  /**
   * The servers in _NT_SYMBOL_PATH and DEBUGINFOD_URLS. They are only suggested, and are not
   * contacted until the user adds them.
   */
  public static List<String> namedIn(Map<String, String> environment) {
    var words = new ArrayList<String>();
    words.addAll(List.of(environment.getOrDefault("_NT_SYMBOL_PATH", "").split("[;*]")));
    words.addAll(List.of(environment.getOrDefault("DEBUGINFOD_URLS", "").split("\\s+")));
    return words.stream().map(String::strip).filter(SymbolServer::isAddress).distinct().toList();
  }

  /** Without a user name or password, which is never sent or shown. */
  public String address() {
    return address.replaceFirst("//[^/]*@", "//");
  }

  /**
   * Fetches a file into the cache; empty if the server does not have it.
   *
   * @throws UserError with the reason, if the download fails
   */
  public Optional<Path> fetch(StoreKey key, SymbolCache cache, Progress progress) {

    try {
      Path file = cache.downloads().resolve(key.toString());
      if (!get(key, file, cache, progress)
          && !(key.layout() == StoreKey.Layout.SYMSRV && getCabinet(key, file, cache, progress))) {
        return Optional.empty();
      }
      cache.trim(file);
      return Optional.of(file);
    } catch (IOException | InvalidPathException e) {
      String reason = e instanceof ConnectException ? "it cannot be reached" : e.getMessage();
      // Remember an unreachable server, so that each further module does not wait for it too.
      outage = e instanceof ConnectException || e instanceof HttpTimeoutException ? reason : null;
      throw new UserError(reason != null ? reason : "the transfer was interrupted", e);
    }
  }

  private boolean getCabinet(StoreKey key, Path file, SymbolCache cache, Progress progress)
      throws IOException {
    Path cabinet = cache.downloads().resolve(key.compressed().toString());
    try {
      if (!get(key.compressed(), cabinet, cache, progress)) {
        return false;
      }
      AtomicFiles.write(
          file, out -> Cabinet.unpack(Bytes.mapAndDelete(cabinet), cache.capacity(), out));
      return true;
    } finally {
      cache.delete(cabinet);
    }
  }

  private boolean get(StoreKey key, Path file, SymbolCache cache, Progress progress)
      throws IOException {
    if (outage != null) {
      throw new UserError(outage);
    }
    var url = new StringBuilder(address);
    for (String part : key.parts()) {
      url.append('/').append(URLEncoder.encode(part, UTF_8).replace("+", "%20"));
    }
    URI uri = URI.create(url.toString());
    String activity = "Downloading " + key.fileName() + " from " + uri.getHost();
    for (int tries = 1; ; tries++) {
      var download = new FileRequest(uri, file, cache.capacity());
      int status = download.run(activity, idleTimeout, progress);
      Optional<Duration> wait =
          download.retryAfter().filter(_ -> status == TOO_MANY_REQUESTS || status == UNAVAILABLE);
      if (status == FileRequest.OK
          || MISSING.contains(status)
          || (status == UNAVAILABLE && wait.isEmpty() && isDebuginfod(key, file, progress))) {
        return status == FileRequest.OK;
      } else if (wait.isEmpty() || wait.get().compareTo(LONGEST_WAIT) > 0 || tries == MOST_TRIES) {
        throw failure(status, wait);
      }
      pause(wait.get(), "Waiting for " + uri.getHost(), progress);
    }
  }

  /** debuginfod says 503 to the path of another layout, but 404 to a build id that it lacks. */
  private boolean isDebuginfod(StoreKey key, Path file, Progress progress) throws IOException {
    if (key.layout() != StoreKey.Layout.DEBUGINFOD && debuginfod == null) {
      var uri = URI.create(address + "/buildid/" + "00".repeat(20) + "/debuginfo");
      debuginfod =
          MISSING.contains(
              new FileRequest(uri, file, 0).run("Asking " + uri.getHost(), idleTimeout, progress));
    }
    return key.layout() != StoreKey.Layout.DEBUGINFOD && Boolean.TRUE.equals(debuginfod);
  }

  /**
   * The error for a status. After one that applies to every file, the server is not asked again.
   */
  private UserError failure(int status, Optional<Duration> wait) {
    String later =
        wait.map(time -> "; try again in " + Durations.brief((double) time.toSeconds())).orElse("");
    outage =
        switch (status) {
          case 401 -> "it needs a login (status 401)";
          case 407 -> "the proxy needs a login (status 407)";
          case TOO_MANY_REQUESTS -> "it has had too many requests (status 429)" + later;
          case UNAVAILABLE -> "it is unavailable (status 503)" + later;
          default -> null;
        };
    return new UserError(outage != null ? outage : "it answered with status " + status);
  }

  private static void pause(Duration time, String activity, Progress progress) {
    progress.report(activity, -1);
    for (Instant end = Instant.now().plus(time); Instant.now().isBefore(end); ) {
      progress.checkCancelled();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }
}
