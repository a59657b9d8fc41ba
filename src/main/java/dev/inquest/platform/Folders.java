package dev.inquest.platform;

import java.nio.file.Path;
import java.util.Map;

/** The only folders that Inquest writes to by itself. They are made when first needed. */
public record Folders(Path config, Path data, Path cache) {
  public static Folders current() {
    return of(Host.CURRENT, System.getenv(), userHome());
  }

  public static Path userHome() {
    return Path.of(System.getProperty("user.home"));
  }

  public static Folders under(Path root) {
    Path absolute = root.toAbsolutePath();
    return new Folders(absolute, absolute, absolute.resolve("cache"));
  }

  static Folders of(Host host, Map<String, String> environment, Path home) {
    String override = environment.getOrDefault("INQUEST_HOME", "");
    if (!override.isEmpty()) {
      return under(Path.of(override));
    }
    return switch (host) {
      case LINUX ->
          new Folders(
              from(environment, "XDG_CONFIG_HOME", home.resolve(".config")).resolve("inquest"),
              from(environment, "XDG_DATA_HOME", home.resolve(".local/share")).resolve("inquest"),
              from(environment, "XDG_CACHE_HOME", home.resolve(".cache")).resolve("inquest"));
      case MAC -> {
        Path support = home.resolve("Library/Application Support/Inquest");
        yield new Folders(support, support, home.resolve("Library/Caches/Inquest"));
      }
      case WINDOWS ->
          under(
              from(environment, "LOCALAPPDATA", home.resolve("AppData/Local")).resolve("Inquest"));
    };
  }

  private static Path from(Map<String, String> environment, String name, Path otherwise) {
    String value = environment.getOrDefault(name, "");
    return value.isEmpty() ? otherwise : Path.of(value);
  }

  public Path cases() {
    return data.resolve("cases");
  }

  public Path runs() {
    return data.resolve("runs");
  }
}
