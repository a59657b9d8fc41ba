package dev.inquest.bisect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.Json;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A run's append-only log: one line of JSON for each entry, synced to disk before it is used. */
final class Journal {
  /** A finished probe, the number of one that was taken back, or a named fact. */
  record Entry(
      @JsonProperty("trial") @Nullable ProbeResult result,
      @Nullable Integer undo,
      @Nullable String key,
      @Nullable JsonNode value) {}

  private final Path file;
  private long end;

  Journal(Path file) {
    this.file = file;
  }

  /** A last line without a newline was cut off by a kill or a full disk, and is ignored. */
  List<Entry> read() {
    var entries = new ArrayList<Entry>();
    try {
      byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
      int start = 0;
      for (int i = 0; i < bytes.length; i++) {
        if (bytes[i] == '\n') {
          JsonNode entry = Json.MAPPER.readTree(bytes, start, i - start);
          VersionOne.upgrade(entry.at("/trial/judgement"));
          entries.add(Json.MAPPER.treeToValue(entry, Entry.class));
          start = i + 1;
        }
      }
      end = start;
      return entries;
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    } catch (JacksonException e) {
      throw new UserError("Line " + (entries.size() + 1) + " of " + file + " is damaged", e);
    }
  }

  void append(Entry entry) {
    byte[] line = (Json.MAPPER.writeValueAsString(entry) + "\n").getBytes(UTF_8);
    try (var out = new RandomAccessFile(file.toFile(), "rw")) {
      out.setLength(end);
      out.seek(end);
      out.write(line);
      out.getFD().sync();
      end += line.length;
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }
}
