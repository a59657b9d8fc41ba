package dev.inquest.text.platforms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * As much of a JSON value as was pasted, as trackers cut long reports short. Lines count from 0.
 */
final class JsonTree {
  private static final JsonTree MISSING = new JsonTree();

  private final Map<String, JsonTree> fields = new HashMap<>();
  private final List<JsonTree> items = new ArrayList<>();
  private String text = "";
  private @Nullable Long number;
  private int firstLine;
  private int lastLine;

  static JsonTree parse(String json) {
    var root = new JsonTree();
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
      try {
        root.read(parser, parser.nextToken());
      } finally {
        root.lastLine = parser.currentLocation().getLineNr() - 1;
      }
    } catch (JacksonException _) {
      // What came before the cut is in the tree.
    }
    return root;
  }

  private void read(JsonParser parser, JsonToken token) {
    firstLine = parser.currentTokenLocation().getLineNr() - 1;
    if (!token.isStructStart()) {
      text = parser.getString();
      number = token == JsonToken.VALUE_NUMBER_INT ? parser.getNumberValue().longValue() : null;
      return;
    }
    for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
      var child = new JsonTree();
      items.add(child);
      if (next == JsonToken.PROPERTY_NAME) {
        fields.put(parser.currentName(), child);
        next = parser.nextToken();
      }
      child.read(parser, next);
    }
  }

  JsonTree get(String name) {
    return fields.getOrDefault(name, MISSING);
  }

  boolean exists() {
    return this != MISSING;
  }

  /** The elements of an array, or the values of an object. */
  List<JsonTree> items() {
    return items;
  }

  String text() {
    return text;
  }

  @Nullable Long number() {
    return number;
  }

  int firstLine() {
    return firstLine;
  }

  int lastLine() {
    return lastLine;
  }
}
