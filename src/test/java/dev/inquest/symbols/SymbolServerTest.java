package dev.inquest.symbols;

import static dev.inquest.symbols.SymbolFixtures.file;
import static dev.inquest.symbols.SymbolFixtures.identity;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.inquest.RealTools;
import dev.inquest.binary.Identity;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.ModuleStatus.State;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.symbols.store.SymbolServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class SymbolServerTest {
  private static final Identity PE = identity("pe/shop.exe");
  private static final String PDB_PATH = "/shop.pdb/" + PE.debugId() + "/shop.pdb";
  private static final LoadedModule WINDOWS =
      new LoadedModule(
          "D:\\bin\\shop.exe", 0x140000000L, 0x5000L, PE.codeId(), PE.debugFile(), PE.debugId());
  private static final LoadedModule LINUX =
      new LoadedModule(
          "/gone/shop", 0x1000L, 0x3000L, identity("elf/gcc-dwarf5").codeId(), null, null);

  @TempDir Path home;
  private final Map<String, HttpHandler> replies = new ConcurrentHashMap<>();
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private long capacity = 1 << 20;
  private Duration patience = Duration.ofMinutes(1);
  private Progress progress = Progress.NONE;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext(
        "/",
        exchange -> {
          asked.add(exchange.getRequestURI().getRawPath());
          replies
              .getOrDefault(
                  exchange.getRequestURI().getPath(), replies.getOrDefault("*", status(404)))
              .handle(exchange);
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private static HttpHandler status(int code) {
    return exchange -> {
      exchange.sendResponseHeaders(code, -1);
      exchange.close();
    };
  }

  private static HttpHandler content(byte[] bytes) {
    return exchange -> {
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes);
      exchange.close();
    };
  }

  private static HttpHandler fixture(String name) throws IOException {
    return content(Files.readAllBytes(file(name)));
  }

  /** Sends the start of a file, and then nothing. */
  private static HttpHandler stalled() {
    return exchange -> {
      exchange.sendResponseHeaders(200, 100_000);
      exchange.getResponseBody().write(new byte[50_000]);
      exchange.getResponseBody().flush();
    };
  }

  private String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private SymbolFinder finder(String... addresses) {
    var servers =
        List.of(addresses).stream().map(address -> new SymbolServer(address, patience)).toList();
    return new SymbolFinder(
        List.of(), servers, new SymbolCache(home.resolve("cache"), capacity), progress);
  }

  private List<String> cached() throws IOException {
    try (var files = Files.walk(Files.createDirectories(home.resolve("cache")))) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> String.valueOf(file.getFileName()))
          .toList();
    }
  }

  private static void assertHasLines(ModuleSymbols symbols, long offset) {
    assertThat(symbols.status().state()).as(symbols.status().toString()).isEqualTo(State.MATCHED);
    assertThat(symbols.lookup(offset)).extracting(SourceFrame::line).containsExactly(35);
  }

  @Test
  void followsARedirectAndAsksOnlyOnce() throws IOException {
    replies.put(
        PDB_PATH,
        exchange -> {
          exchange.getResponseHeaders().add("Location", "/blob");
          status(302).handle(exchange);
        });
    replies.put("/blob", fixture("pe/shop.pdb"));
    assertHasLines(finder(address()).find(WINDOWS), 0x1037);
    assertHasLines(finder().find(WINDOWS), 0x1037);
    assertHasLines(finder(address()).find(WINDOWS), 0x1037);
    assertThat(asked).containsOnlyOnce("/blob");
  }

  @Test
  void theImageTellsWhichPdbToAskFor() throws IOException {
    String id = String.valueOf(PE.codeId());
    replies.put(
        "/shop.exe/" + id.substring(0, 8).toUpperCase(Locale.ROOT) + id.substring(8) + "/shop.exe",
        fixture("pe/shop.exe"));
    replies.put(PDB_PATH.replaceFirst("b$", "_"), fixture("other/shop.pd_"));
    assertHasLines(
        finder(address()).find(new LoadedModule("shop.exe", null, null, id, null, null)), 0x1037);
    assertThat(cached()).containsExactlyInAnyOrder("shop.exe", "shop.pdb");
  }

  @Test
  void fetchesZippedBreakpadFiles() throws IOException {
    String id = String.valueOf(identity("elf/gcc-dwarf5").debugId());
    var zipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(zipped)) {
      out.write(
          ("MODULE Linux x86_64 " + id + " shop\nFILE 0 shop.cpp\nFUNC 2c0 30 0 f\n2c0 30 35 0\n")
              .getBytes(UTF_8));
    }
    replies.put(
        "/shop/" + id + "/shop.sym",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          content(zipped.toByteArray()).handle(exchange);
        });
    assertHasLines(finder(address()).find(LINUX), 0x2c6);
  }

  @Test
  void theSummarySaysWhenAServerFailed() {
    replies.put(PDB_PATH, status(500));
    assertThat(finder(address()).find(WINDOWS).status().summary())
        .isEqualTo("No file from " + address() + ": it answered with status 500");
  }

  @ParameterizedTest
  @CsvSource({"401,needs a login", "429,too many requests", "503,unavailable"})
  void aRefusalIsShownAndEndsTheAsking(int code, String reason) {
    replies.put("*", status(code));
    SymbolFinder finder = finder(address());
    assertThat(finder.find(WINDOWS).status().summary()).contains(reason);
    assertThat(finder.find(LINUX).status().summary()).contains(reason);
    assertThat(asked).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void asksAgainWhenTheServerSaysWhen() throws IOException {
    HttpHandler file = fixture("pe/shop.pdb");
    replies.put(
        PDB_PATH,
        exchange -> {
          replies.put(PDB_PATH, file);
          exchange.getResponseHeaders().add("Retry-After", "1");
          status(429).handle(exchange);
        });
    assertHasLines(finder(address()).find(WINDOWS), 0x1037);
  }

  @Test
  void aWrongFileIsNotKeptAndTheNextServerIsAsked() throws IOException {
    replies.put("/wrong" + PDB_PATH, fixture("pe32/shop.pdb"));
    replies.put(
        "/page" + PDB_PATH, content("<html>Please log in to continue</html>".getBytes(UTF_8)));
    replies.put("/busy" + PDB_PATH, status(500));
    var status =
        finder(address() + "/wrong", address() + "/page/", address() + "/busy")
            .find(WINDOWS)
            .status();
    assertThat(status.state()).isEqualTo(State.REJECTED);
    assertThat(String.join("\n", status.trail()))
        .contains("another build", "not an executable", "status 500", "Not found at");
    assertThat(cached()).isEmpty();

    replies.put(PDB_PATH, fixture("pe/shop.pdb"));
    assertHasLines(finder(address() + "/wrong", address()).find(WINDOWS), 0x1037);
  }

  @Test
  void aStalledServerIsGivenUpOnce() throws IOException {
    patience = Duration.ofSeconds(1);
    replies.put(PDB_PATH, stalled());
    SymbolFinder finder = finder(address());
    assertThat(finder.find(WINDOWS).status().trail())
        .anyMatch(line -> line.contains("nothing arrived for 1 s"));
    assertThat(finder.find(LINUX).status().state()).isEqualTo(State.MISSING);
    assertThat(asked).isSubsetOf(PDB_PATH);
    assertThat(cached()).isEmpty();
  }

  @Test
  void aDownloadShowsProgressAndCanBeCancelled() throws IOException {
    replies.put(PDB_PATH, stalled());
    var halfway = new AtomicBoolean();
    progress =
        new Progress() {
          @Override
          public void report(String activity, double fraction) {
            halfway.compareAndSet(
                false, activity.startsWith("Downloading shop.pdb") && fraction == 0.5);
          }

          @Override
          public boolean cancelled() {
            return halfway.get();
          }
        };
    assertThatThrownBy(() -> finder(address()).find(WINDOWS))
        .isInstanceOf(CancellationException.class);
    assertThat(cached()).isEmpty();
  }

  @Test
  void theCacheKeepsToItsCapacity() throws IOException {
    replies.put(PDB_PATH, fixture("pe/shop.pdb"));
    replies.put("/buildid/" + LINUX.codeId() + "/debuginfo", fixture("elf/gcc-dwarf5"));
    capacity = Files.size(file("pe/shop.pdb")) - 1;
    assertThat(finder(address()).find(WINDOWS).status().trail())
        .anyMatch(line -> line.contains("larger than the symbol cache"));
    capacity += 2;
    assertHasLines(finder(address()).find(LINUX), 0x2c6);
    assertHasLines(finder(address()).find(WINDOWS), 0x1037);
    assertThat(cached()).containsExactly("shop.pdb");
  }

  @Test
  void namesFromAReportStayNames() {
    for (String name : List.of("a b#?.pdb", "..", "a%2e%2e b.pdb")) {
      var module = new LoadedModule("..", null, null, "../..", name, PE.debugId());
      assertThat(finder(address() + "/store").find(module).status().state())
          .isEqualTo(State.MISSING);
    }
    assertThat(asked).isNotEmpty().allMatch(path -> path.startsWith("/store/a%252e%252e%20b.pdb/"));
  }

  @Test
  void offersTheServersOfTheEnvironment() {
    var environment =
        Map.of(
            "_NT_SYMBOL_PATH", "cache*C:\\c;srv*C:\\s*https://a.example/symbols;\\\\share\\s",
            "DEBUGINFOD_URLS", " https://b.example/  ima:enforcing file:///x");
    assertThat(SymbolServer.namedIn(environment))
        .containsExactly("https://a.example/symbols", "https://b.example/");
  }

  @Test
  void talksToARealDebuginfod() throws IOException, InterruptedException {
    int port;
    try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    // debuginfod listens on every interface, so it gets a network of its own and a socket file for
    // a door.
    RealTools.need("debuginfod");
    Path door = home.resolve("door");
    String inside =
        "socat \"UNIX-LISTEN:$0,fork\" TCP:127.0.0.1:8002 & exec debuginfod -p 8002 -d :memory: -F"
            + " \"$1\"";
    var builder =
        new ProcessBuilder(
            RealTools.need("bwrap").toString(),
            "--dev-bind",
            "/",
            "/",
            "--unshare-net",
            "--unshare-pid",
            "--die-with-parent",
            "sh",
            "-c",
            inside,
            door.toString(),
            file("build-id").toString());
    Process relay =
        new ProcessBuilder(
                RealTools.need("socat").toString(),
                "TCP-LISTEN:" + port + ",bind=127.0.0.1,fork",
                "UNIX:" + door)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    builder.environment().remove("DEBUGINFOD_URLS");
    builder.environment().put("DEBUGINFOD_CACHE_PATH", home.resolve("debuginfod").toString());
    Process daemon =
        builder.redirectErrorStream(true).redirectOutput(home.resolve("log").toFile()).start();
    try {
      String address = "http://127.0.0.1:" + port;
      ModuleSymbols found;
      do {
        // It serves a file only once its scan has come to it.
        Thread.sleep(100);
        found = finder(address).find(LINUX);
      } while (daemon.isAlive() && (!found.hasLines() || found.image().isEmpty()));
      assertHasLines(found, 0x2c6);
      var unknown = new LoadedModule("/gone/other", null, null, "ab".repeat(20), null, null);
      assertThat(finder(address).find(unknown).status().trail())
          .noneMatch(line -> line.startsWith("No file from"));
    } finally {
      daemon.destroyForcibly().waitFor();
      relay.descendants().forEach(ProcessHandle::destroy);
      relay.destroyForcibly().waitFor();
    }
  }
}
