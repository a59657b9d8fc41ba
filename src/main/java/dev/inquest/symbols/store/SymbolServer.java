package dev.inquest.symbols.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.binary.Bytes;
import dev.inquest.platform.AtomicFiles;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A SymSrv, SSQP, debuginfod or Breakpad server. They differ only in their paths. */
public final class SymbolServer {
  /** debuginfod may have to unpack a package before it answers. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final int HIGHEST_PORT = 65_535;

  private final String address;
  private final Duration patience;
  private @Nullable String outage;

  public SymbolServer(String address) {
    this(address, PATIENCE);
  }

  public SymbolServer(String address, Duration patience) {
    this.address = address.strip().replaceFirst("/+$", "");
    this.patience = patience;
    if (!isAddress(this.address)) {
      outage = "it is not an address of the form http(s)://host/path";
    }
  }

  /** Refuses what is no server's address. The message leaves it out, as it may hold a password. */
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
   * The servers that debuggers are told of. They are offered to the user, and never asked unbidden.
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
   * @throws UserError with the reason, if it cannot be had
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
      // Waiting for it again for each of a hundred modules would help nobody.
      outage = e instanceof ConnectException || e instanceof HttpTimeoutException ? reason : null;
      throw new UserError(reason != null ? reason : "the transfer broke off", e);
    }
  }

  private boolean getCabinet(StoreKey key, Path file, SymbolCache cache, Progress progress)
      throws IOException {
    Path cabinet = cache.downloads().resolve(key.compressed().toString());
    try {
      if (!get(key.compressed(), cabinet, cache, progress)) {
        return false;
      }
      AtomicFiles.write(file, out -> Cabinet.unpack(Bytes.map(cabinet), cache.capacity(), out));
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
    int status = new Download(uri, file, cache.capacity()).run(activity, patience, progress);
    // Object stores say 403 for what they lack, and debuginfod says 503 to another layout's path.
    boolean foreignPath = status == 503 && key.layout() != StoreKey.Layout.DEBUGINFOD;
    if (status != Download.OK && !foreignPath && !List.of(400, 403, 404, 410).contains(status)) {
      throw new UserError("it answered with status " + status);
    }
    return status == Download.OK;
  }
}
