package dev.inquest.bisect.compiler.toolchain.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Assumptions;

/** A server on loopback from which the real rustup installs a script that stands for rustc. */
public final class DistServer implements AutoCloseable {
  private static final String HOST =
      Host.processor() + (Host.CURRENT == Host.MAC ? "-apple-darwin" : "-unknown-linux-gnu");

  private final HttpServer server;
  private final Map<String, byte[]> files = new ConcurrentHashMap<>();

  public DistServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] file = files.get(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(file == null ? 404 : 200, file == null ? -1 : file.length);
            if (file != null) {
              exchange.getResponseBody().write(file);
            }
          }
        });
    server.start();
  }

  /**
   * A fetcher whose only source is rustup, which asks only this server. Its newest release is 1.76.
   */
  public Fetcher fetcher(Folders folders) {
    // Debian 12 has no package of it, so this may be skipped even in CI.
    Path rustup = Rustup.find().orElseGet(() -> Assumptions.abort("needs rustup on the PATH"));
    var environment =
        Map.of("RUSTUP_DIST_SERVER", address(), "RUSTUP_UPDATE_ROOT", address(), "no_proxy", "*");
    return new Fetcher(
        new ToolchainCache(folders, 1 << 30),
        List.of(new Rustup(rustup, environment, LocalDate.of(2024, 2, 20))));
  }

  /** One whose only source is a shell command. */
  public static Fetcher fetcherOf(Folders folders, String command) {
    return new Fetcher(new ToolchainCache(folders, 1 << 30), List.of(new OwnCommand(command)));
  }

  private String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /**
   * @param channel such as {@code 1.75} or {@code nightly-2023-10-01}
   * @param compiling shell commands for all but the question for its version
   */
  public void publish(String channel, String version, String commit, String compiling)
      throws IOException {
    boolean nightly = channel.startsWith("nightly");
    String day = nightly ? channel.substring("nightly-".length()) : "2024-01-01";
    String script =
        """
        #!/bin/sh
        case $1 in -vV | --version)
          printf 'rustc %s (%.9s %s)\\ncommit-hash: %s\\nhost: %s\\n'; exit
        esac
        %s
        """
            .formatted(version, commit, day, commit, HOST, compiling);
    var bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      for (var file :
          Map.of(
                  "rust-installer-version",
                  "3\n",
                  "components",
                  "rustc\n",
                  "rustc/manifest.in",
                  "file:bin/rustc\n",
                  "rustc/bin/rustc",
                  script)
              .entrySet()) {
        var entry = new TarArchiveEntry("rustc/" + file.getKey());
        entry.setMode(0755);
        entry.setSize(file.getValue().length());
        tar.putArchiveEntry(entry);
        tar.write(file.getValue().getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
    }
    String archive = "/dist/rustc-" + channel + ".tar.gz";
    files.put(archive, bytes.toByteArray());
    String manifest =
        """
        manifest-version = "2"
        date = "%1$s"
        [pkg.rustc]
        version = "%2$s"
        [pkg.rustc.target.%3$s]
        %4$s
        [pkg.rust]
        version = "%2$s"
        [pkg.rust.target.%3$s]
        %4$s
        components = [{ pkg = "rustc", target = "%3$s" }]
        extensions = []
        [profiles]
        minimal = ["rustc"]
        """
            .formatted(
                day,
                version,
                HOST,
                "available = true\nurl = \"%s\"\nhash = \"%s\""
                    .formatted(address() + archive, DigestUtils.sha256Hex(bytes.toByteArray())));
    String path =
        nightly
            ? "/dist/" + day + "/channel-rust-nightly.toml"
            : "/dist/channel-rust-" + channel + ".toml";
    files.put(path, manifest.getBytes(UTF_8));
    files.put(path + ".sha256", (DigestUtils.sha256Hex(manifest) + "  manifest\n").getBytes(UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
