package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The user's choices.
 *
 * @param symbolServers the only servers that are ever asked
 * @param repositories repositories and source folders to show source from
 * @param toolchains compilers, or folders of them, beyond those that are found
 * @param editor a command in which {@code {file}} and {@code {line}} are replaced; empty for the
 *     system's choice
 * @param fetchCommand the user's own shell command for fetching a compiler; empty for none
 */
public record Settings(
    Theme theme,
    int fontSize,
    List<String> symbolFolders,
    List<String> symbolServers,
    List<String> repositories,
    List<String> toolchains,
    String editor,
    int cacheGibibytes,
    String fetchCommand) {

  public static final Settings DEFAULTS =
      new Settings(Theme.SYSTEM, 13, List.of(), List.of(), List.of(), List.of(), "", 10, "");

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
    // Streamed, as starting Jackson's mapper would add half to a short symbolize.
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), file)) {
      return read(json);
    } catch (JacksonException | IllegalArgumentException e) {
      throw new UserError(
          "The settings in "
              + file
              + " are damaged: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
          e);
    }
  }

  private static Settings read(JsonParser json) {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      throw new IllegalArgumentException("the file is not a JSON object");
    }
    var values = new HashMap<String, List<String>>();
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      var items = new ArrayList<String>();
      int depth = 0;
      do {
        JsonToken token = json.nextToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
          items.add(json.getString());
        }
      } while (depth > 0);
      if (!items.isEmpty()) {
        values.put(name, items);
      }
    }
    BiFunction<String, Object, String> single =
        (name, otherwise) -> values.getOrDefault(name, List.of(otherwise.toString())).getFirst();
    return new Settings(
        Theme.valueOf(single.apply("theme", DEFAULTS.theme).toUpperCase(Locale.ROOT)),
        Integer.parseInt(single.apply("fontSize", DEFAULTS.fontSize)),
        values.getOrDefault("symbolFolders", List.of()),
        values.getOrDefault("symbolServers", List.of()),
        values.getOrDefault("repositories", List.of()),
        values.getOrDefault("toolchains", List.of()),
        single.apply("editor", DEFAULTS.editor),
        Integer.parseInt(single.apply("cacheGibibytes", DEFAULTS.cacheGibibytes)),
        single.apply("fetchCommand", DEFAULTS.fetchCommand));
  }

  public void save(Folders folders) {
    Path file = file(folders);
    try {
      // It may be a link into the user's dotfiles.
      AtomicFiles.write(
          Files.exists(file) ? file.toRealPath() : file,
          Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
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
        cacheGibibytes,
        fetchCommand);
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
        cacheGibibytes,
        fetchCommand);
  }

  public Settings withSymbolServers(List<String> value) {
    return new Settings(
        theme,
        fontSize,
        symbolFolders,
        value,
        repositories,
        toolchains,
        editor,
        cacheGibibytes,
        fetchCommand);
  }

  public Settings withRepositories(List<String> value) {
    return new Settings(
        theme,
        fontSize,
        symbolFolders,
        symbolServers,
        value,
        toolchains,
        editor,
        cacheGibibytes,
        fetchCommand);
  }

  public Settings withToolchains(List<String> value) {
    return new Settings(
        theme,
        fontSize,
        symbolFolders,
        symbolServers,
        repositories,
        value,
        editor,
        cacheGibibytes,
        fetchCommand);
  }

  private static Path file(Folders folders) {
    return folders.config().resolve("settings.json");
  }
}
