package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JacksonException;

/**
 * The user's choices.
 *
 * @param symbolServers the only servers that are ever asked
 * @param repositories repositories and source folders to show source from
 * @param toolchains compilers, or folders of them, beyond those that are found
 * @param editor a command in which {@code {file}} and {@code {line}} are replaced; empty for the
 *     system's choice
 */
public record Settings(
    Theme theme,
    int fontSize,
    List<String> symbolFolders,
    List<String> symbolServers,
    List<String> repositories,
    List<String> toolchains,
    String editor,
    int cacheGibibytes) {

  public static final Settings DEFAULTS =
      new Settings(Theme.SYSTEM, 13, List.of(), List.of(), List.of(), List.of(), "", 10);

  public enum Theme {
    SYSTEM,
    LIGHT,
    DARK
  }

  /** Reads the saved settings. What the file does not mention keeps its default. */
  public static Settings load(Folders folders) {
    Path file = file(folders);
    if (!Files.exists(file)) {
      return DEFAULTS;
    }
    try {
      var merged = Json.MAPPER.valueToTree(DEFAULTS).asObject();
      merged.setAll(Json.MAPPER.readTree(file).asObject());
      merged.removeNulls();
      return Json.MAPPER.treeToValue(merged, Settings.class);
    } catch (JacksonException e) {
      throw new UserError("The settings in " + file + " are damaged: " + e.getOriginalMessage(), e);
    }
  }

  public void save(Folders folders) {
    try {
      AtomicFiles.write(
          file(folders), Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
    } catch (IOException e) {
      throw UserError.cannot("save the settings", e);
    }
  }

  public Settings withTheme(Theme value) {
    return new Settings(
        value,
        fontSize,
        symbolFolders,
        symbolServers,
        repositories,
        toolchains,
        editor,
        cacheGibibytes);
  }

  public Settings withFontSize(int value) {
    return new Settings(
        theme,
        value,
        symbolFolders,
        symbolServers,
        repositories,
        toolchains,
        editor,
        cacheGibibytes);
  }

  public Settings withSymbolFolders(List<String> value) {
    return new Settings(
        theme, fontSize, value, symbolServers, repositories, toolchains, editor, cacheGibibytes);
  }

  public Settings withSymbolServers(List<String> value) {
    return new Settings(
        theme, fontSize, symbolFolders, value, repositories, toolchains, editor, cacheGibibytes);
  }

  public Settings withRepositories(List<String> value) {
    return new Settings(
        theme, fontSize, symbolFolders, symbolServers, value, toolchains, editor, cacheGibibytes);
  }

  public Settings withToolchains(List<String> value) {
    return new Settings(
        theme, fontSize, symbolFolders, symbolServers, repositories, value, editor, cacheGibibytes);
  }

  private static Path file(Folders folders) {
    return folders.config().resolve("settings.json");
  }
}
